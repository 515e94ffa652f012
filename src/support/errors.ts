export const EXIT = {
  ok: 0,
  failed: 1,
  usage: 2,
  inactive: 3,
  needsOperator: 10,
  denied: 11,
  budgetSpent: 12,
  backlogged: 13,
  stopped: 17,
} as const;

/** A failure that the user can act on: it is printed as its message alone, with no stack trace. */
export class DrError extends Error {
  readonly exitCode: number;

  constructor(message: string, exitCode: number = EXIT.failed) {
    super(message);
    this.exitCode = exitCode;
  }
}

export function usageError(message: string): DrError {
  return new DrError(message, EXIT.usage);
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

const DISK_PROBLEMS: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "a file has reached its size limit",
  EROFS: "the disk is read-only",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
};

export function errorMessage(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const problem = DISK_PROBLEMS[errorCode(error) ?? ""];
  return problem ? `${problem} (${error.message})` : error.message;
}
