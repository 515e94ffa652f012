// A workspace as Datarim and its operator leave it, with CRLF, a BOM, notes, and files that dr-auto does not know.

const crlf = (text) => text.replaceAll("\n", "\r\n");

export const OUR_LINE = "- DEV-0007 · in_progress · P2 · L2 · Add CSV export → tasks/DEV-0007-task-description.md";

const ACTIVE = `- INFRA-0003 · blocked · P1 · L3 · Move the database → tasks/INFRA-0003-init-task.md
  Waiting for the hosting contract.
${OUR_LINE}
- DEV-0007-FU · not_started · P3 · L1 · Follow up on the export → tasks/DEV-0007-FU-task-description.md
`;

const DESCRIPTION = `---
id: DEV-0007
title: Add CSV export: orders only
status: in_progress
priority: P2
complexity: L2
type: feature
project: shop
started: 2026-03-02
parent: null
related: [INFRA-0003]
prd: null
plan: null
---

## Overview

Orders download as CSV.

## Acceptance Criteria

- [ ] AC-1: Orders download as CSV.

## Constraints

None.

## Out of Scope

- Excel files

## Related

- INFRA-0003

## Implementation Notes

One new module.
`;

const INIT_TASK = `---
task_id: DEV-0007
artifact: init-task
schema_version: 1
captured_at: 2026-03-02
captured_by: /dr-init
operator: ana
status: canonical
source: /dr-init
---

## Operator brief (verbatim)

Добавь экспорт заказов в CSV.

## Append-log (operator amendments)

### 2026-03-02T09:14:00Z — Q&A by /dr-do (round 1)

**Question (verbatim, asked by agent):**

Which delimiter?

**Answer (verbatim, by operator):**

Comma.

**Decided by:** operator

**Summary (how it changes initial conditions):**

No change.

**Conflict with existing wish:** none
`;

const EXPECTATIONS = `---
task_id: DEV-0007
artifact: expectations
schema_version: 2
captured_at: 2026-03-02
captured_by: /dr-init
status: canonical
---

## Ожидания

- **1. Orders download as CSV.**
  - wish_id: csv-download
  - evidence_type: empirical
  - #### История статусов
    - 2026-03-02T09:00:00Z · /dr-init · pending → pending · reason: created
  - #### Текущий статус
    - pending
`;

const BACKLOG = `# Backlog

## Pending

- DEV-0008 · pending · **P4** · **L2** · Stream large exports

## Blocked-Pending

## Cancelled

- DEV-0005 · cancelled · P3 · L1 · Fax orders`;

const markerFor = (task) =>
  `task_id: ${task}\nactivated_at: ${new Date().toISOString().replace(/\.\d+/, "")}\nactivated_by: /dr-auto\n` +
  "mode: resume\nspace: shop\nnonce: \ndispatch_session: \n";

export const committedFiles = {
  ".gitignore": "datarim/\n",
  "compose.yaml": 'services:\n  db:\n    image: postgres:16\n    ports: ["5433:5432"]\n',
  "src/price.js": "export function formatPrice(cents) {\n  return (cents / 100).toFixed(1);\n}\n",
  "documentation/archive/development/archive-DEV-0011.md": "# Архив: DEV-0011 — Вход по ссылке\n",
};

export const ignoredFiles = () => ({
  "datarim/tasks.md": crlf(`\ufeff# Tasks\n\n<!-- One line for each task. -->\n\n## Active\n\n${ACTIVE}`),
  "datarim/activeContext.md": `# Active Context\n\n## Active Tasks\n\n${ACTIVE}`,
  "datarim/backlog.md": BACKLOG,
  "datarim/backlog.md.lock": "",
  "datarim/tasks/DEV-0007-task-description.md": DESCRIPTION,
  "datarim/tasks/DEV-0007-init-task.md": crlf(INIT_TASK),
  "datarim/tasks/DEV-0007-expectations.md": EXPECTATIONS,
  "datarim/snapshots/INFRA-0003.snapshot.md": "---\ntask_id: INFRA-0003\nstage: plan\n---\n",
  "datarim/runtime/INFRA-0003.status": '{"task_id":"INFRA-0003","state":"awaiting_operator"}\n',
  "datarim/.id-reservations/DEV-0012/epoch": `${Math.floor(Date.now() / 1000)}\n`,
  "datarim/.auto-mode-active": markerFor("INFRA-0003"),
  "datarim/.auto/DEV-0007.mode": markerFor("DEV-0007"),
});
