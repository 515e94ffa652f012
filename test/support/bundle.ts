export default async function bundle() {
  await import("../../scripts/bundle.mjs");
}
