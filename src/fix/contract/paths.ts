const TESTS = /(^|\/)(tests?|__tests__|__mocks__|testdata|e2e|cypress)\/|^(specs?|benche?s?|benchmarks?)\//i;
const DOCUMENTATION = /^(docs?|documentation|examples?)\//i;
const MIGRATIONS =
  /(^|\/)(migrations?|db\/migrate|db\/changelog|alembic\/versions|changesets?\/sql)\/|(^|\/)db\/\w*schema\.rb$|(^|\/)([VU]?\d[^/]*|R__[^/]*|[^/]*(\.up|\.down|migration[^/]*))\.sql$/i;
const TEXT =
  /\.(md|mdx|markdown|txt|text|rst|adoc|asciidoc|rdoc|org|tex|[1-9]|csv|tsv|html?|css|scss|sass|less|svg|xml|plist|resx|csproj|props|sln|ini|cfg|conf|config|properties|env|example|sample|lock|sum|mod|json5|jsonl|ndjson|po|pot|snap|golden|log|service|dockerfile)$/i;
const NAMED_TEXT =
  /(^|\/)(\.[^/]+|(README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CONTRIBUTORS|CHANGELOG|CHANGES|HISTORY|NEWS|TODO|VERSION|CODEOWNERS)(-[\w.]+)?|(Docker|Container)file(\.[\w-]+)?|Procfile|MANIFEST\.in)$/i;

/** Code that nobody imports: tests, and samples in the documentation. */
export function isUnpublished(file: string): boolean {
  return TESTS.test(file) || DOCUMENTATION.test(file);
}

export function isMigration(file: string): boolean {
  return MIGRATIONS.test(file);
}

/** Prose, styles and settings. Anything that is not known to be one of them may be code. */
export function isPlainText(file: string): boolean {
  return (TEXT.test(file) || NAMED_TEXT.test(file)) && !file.endsWith("CMakeLists.txt");
}
