export const orders = [
  { id: 1, item: "tea", cents: 450 },
  { id: 2, item: "mug", cents: 1200 },
];

export function formatPrice(cents) {
  return (cents / 100).toFixed(1);
}
