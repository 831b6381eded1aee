use super::source::{assert_reads, read};

#[test]
fn a_tool_is_a_class_in_ruby() {
    let official = r#"
class LendCopy < MCP::Tool
  description "Lends a copy."
  input_schema(properties: { isbn: { type: "string" } }, required: ["isbn"])
  def self.call(isbn:, server_context:) = nil
end"#;
    assert_reads(&[("lib/lend.rb", official)], &["lend_copy(isbn) Lends a copy."]);
    let fast = r#"
class Renew < FastMcp::Tool
  tool_name "renew_loan"
  description "Renews it."
  arguments do
    required(:loan).filled(:string).description("Its number.")
    optional(:days).filled(:integer)
  end
end"#;
    assert_eq!(read(&[("lib/renew.rb", fast)]).0, ["renew_loan(loan,days) Renews it."]);
}

#[test]
fn a_tool_is_a_marked_method_in_php() {
    let code = r#"<?php
use Mcp\Capability\Attribute\McpTool;
final class Desk {
    #[McpTool(name: 'lend_copy', description: 'Lends a copy.')]
    public function lend(string $isbn, int $days = 14): array { return []; }
}"#;
    assert_reads(&[("src/Desk.php", code)], &["lend_copy(isbn,days) Lends a copy."]);
}

#[test]
fn a_helper_may_put_a_prefix_before_a_name() {
    let code = r#"
const server = new McpServer({ name: "desk" });
function add(name, description, inputSchema) {
  server.registerTool(`desk_${name}`, { description, inputSchema }, run);
}
add("lend", "Lends a copy.", { isbn: z.string() });"#;
    assert_eq!(read(&[("src/server.ts", code)]).0, ["desk_lend(isbn) Lends a copy."]);
}

#[test]
fn a_schema_may_come_from_another_file() {
    let server = r#"import { LendSchema } from "./schemas.js";
const server = new McpServer({ name: "desk" });
server.registerTool("lend", { description: "Lends.", inputSchema: LendSchema.shape }, run);"#;
    let schemas = "export const LendSchema = z.object({ isbn: z.string() });";
    assert_reads(&[("src/server.ts", server), ("src/schemas.ts", schemas)], &["lend(isbn) Lends."]);
}
