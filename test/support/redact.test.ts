import { expect, test } from "vitest";
import { redact } from "../../src/support/redact.ts";
import { oneLine, printable } from "../../src/support/text.ts";
import { durationOf } from "../../src/support/time.ts";

const SECRET = "hunter2Hunter2x";

test.each([
  `DB_PASSWORD=${SECRET} ./migrate`,
  `PGPASSWORD="${SECRET} more" psql`,
  `STRIPE_KEY='${SECRET}' node pay.js`,
  `tool --password=${SECRET}`,
  `vercel --prod --token ${SECRET}`,
  `curl -H "Authorization: Bearer ${SECRET}" https://example.com`,
  `curl -H 'X-Api-Key: ${SECRET}' https://example.com`,
  `curl -u admin:${SECRET} https://example.com`,
  `curl https://example.com/?a=1&access_token=${SECRET}`,
  `psql postgres://app:${SECRET}@db/app`,
  `psql postgres://app:a/${SECRET}@db/app`,
  `migrate -database "app:${SECRET}@tcp(db:3306)/app"`,
  `redis-cli -u redis://:${SECRET}@cache`,
  `mysql -u root -p${SECRET} shop`,
  `{"client_secret": "${SECRET}"}`,
  `gh secret set NAME --body ${SECRET}`,
  `fly secrets set A=1 SESSION=${SECRET}`,
  `vault kv put secret/app value=${SECRET}`,
  `aws secretsmanager put-secret-value --secret-id db --secret-string ${SECRET}`,
  `kubectl create secret generic db --from-literal=url=${SECRET}`,
  `ALTER USER app PASSWORD '${SECRET}'`,
  `curl https://hooks.slack.com/services/T0/B0/${SECRET}`,
  `echo sk_live_${SECRET} ghp_${SECRET}`,
  `-----BEGIN RSA PRIVATE KEY-----\n${SECRET}\n-----END RSA PRIVATE KEY-----`,
])("masks %s", (text) => {
  expect(redact(text)).not.toContain(SECRET);
  expect(redact(redact(text))).toBe(redact(text));
});

test.each([
  "git push --force origin main",
  'curl -H "Authorization: Bearer $TOKEN" https://example.com',
  "API_TOKEN=$(cat token.txt) ./deploy",
  "Which password policy applies: strict or relaxed?",
  "max_tokens=400 bypass=true",
  "http://localhost:5432/app and dev@example.com",
  "postgres://localhost:5432/app@v2 and app:$DB_PASS@tcp(db)/app",
  "aws secretsmanager rotate-secret --secret-id prod/db",
])("leaves %s", (text) => expect(redact(text)).toBe(text));

test("a mask never hides a command", () => {
  expect(redact('TOKEN="a$(rm -rf ~)" ls')).toContain("rm -rf ~");
  expect(redact("TOKEN=a`rm -rf ~` ls")).toContain("rm -rf ~");
});

test("control characters are spelled out", () => {
  expect(printable("a\x1b[2Jb\rc\u202ed\x9b\n\tпривет")).toBe("a\\x1b[2Jb\\x0dc\\u{202e}d\\x9b\n\tпривет");
  expect(oneLine("one\n# two", 8)).toBe("one # t…");
});

test.each([
  ["0", 0],
  [90, 90_000],
  ["1h30m", 5_400_000],
  ["2 Hours", 7_200_000],
  ["250ms", 250],
  ["soon", undefined],
  ["-5m", undefined],
  ["5 months", undefined],
])("duration %s", (text, milliseconds) => expect(durationOf(text)).toBe(milliseconds));
