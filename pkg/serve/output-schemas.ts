// JSON Schemas for the data that the tools return. They name what an agent acts on, and allow the rest.

const TEXT = { type: "string" };
const COUNT = { type: "integer" };

function record(properties: Record<string, object>, required: string[], description?: string) {
  return { type: "object", ...(description && { description }), properties, required };
}

function list(items: object, description?: string) {
  return { type: "array", ...(description && { description }), items };
}

function counts(names: string[], description: string) {
  return record(Object.fromEntries(names.map((name) => [name, COUNT])), names, description);
}

const SEVERITY = { type: "string", enum: ["error", "warning", "info"] };

const IMPACT = record(
  {
    impact_score: { type: "string", enum: ["LOW", "MEDIUM", "HIGH"] },
    callers: list(record({ path: TEXT, line: COUNT, kind: TEXT, note: TEXT }, [])),
    test_files: list(TEXT),
    affected_modules: list(TEXT),
    symbols_analyzed: COUNT,
  },
  ["impact_score", "callers"],
  "The other places that name the tool.",
);

const FINDING = record(
  {
    rule: TEXT,
    severity: SEVERITY,
    message: TEXT,
    help: TEXT,
    path: TEXT,
    range: record({ start: record({ line: COUNT, column: COUNT }, ["line", "column"]) }, ["start"]),
    subject: TEXT,
    suggestions: list(TEXT),
    cause: record({ message: TEXT, name: TEXT, to: TEXT }, ["message", "name"], "The removal or rename behind it."),
    context: IMPACT,
  },
  ["rule", "severity", "message", "help", "path", "range"],
);

export const REPORT_SCHEMA = record(
  {
    findings: list(FINDING),
    skipped: list(record({ rule: TEXT, reason: TEXT, path: TEXT }, ["rule", "reason"]), "What could not be checked."),
    notes: list(TEXT, "What else limited the run."),
    verdict: TEXT,
    summary: counts(["files", "errors", "warnings", "infos"], "Totals, with what the reply left out."),
    omitted: counts(["findings", "skipped", "observations", "shortened"], "Set when the reply was cut to fit."),
  },
  ["findings", "skipped", "summary"],
);

const SECTION = {
  description: "A report, an error, or null when skipped.",
  anyOf: [REPORT_SCHEMA, record({ error: TEXT }, ["error"]), { type: "null" }],
};

export const VERIFICATION_SCHEMA = record({ audit: SECTION, governance: SECTION }, ["audit", "governance"]);

export const RULE_SCHEMA = record(
  { id: TEXT, name: TEXT, severity: SEVERITY, summary: TEXT, why: TEXT, limits: TEXT, sources: list(TEXT) },
  ["id", "name", "severity", "summary", "why"],
);
