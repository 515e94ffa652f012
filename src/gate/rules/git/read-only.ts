/** Built-in subcommands that change nothing whatever their arguments. */
export const READ_ONLY: readonly string[] = [
  ...["status", "diff", "log", "show", "blame", "grep", "shortlog", "describe", "version", "--version", "help", "var"],
  ...["rev-parse", "rev-list", "ls-files", "ls-tree", "ls-remote", "cat-file", "merge-base", "name-rev", "show-ref"],
  ...["for-each-ref", "diff-tree", "diff-index", "diff-files", "check-ignore", "check-attr", "count-objects"],
  ...["annotate", "cherry", "range-diff", "show-branch", "check-ref-format", "verify-commit", "verify-tag"],
];
