/** The stages between init and archive, in order. */
export const STAGES = ["prd", "plan", "design", "do", "qa", "compliance"] as const;
export type Stage = (typeof STAGES)[number];

export const COMPLEXITIES = ["L1", "L2", "L3", "L4"] as const;
export type Complexity = (typeof COMPLEXITIES)[number];

export const ROUTES: Record<Complexity, readonly Stage[]> = {
  L1: ["do"],
  L2: ["plan", "do"],
  L3: STAGES,
  L4: STAGES,
};
