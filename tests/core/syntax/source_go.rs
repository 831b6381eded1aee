use serde_json::json;

use super::source::{assert_reads, read};
use crate::fixture::check;

#[test]
fn mcp_go() {
    let code = r#"package desk
const (
    lendName = "lend" // A comment with a " and a {
    isbn string = "isbn"
)
func Register(s *server.MCPServer) (err error) {
    if r := '"'; r != 0 {
        s.AddTool(mcp.NewTool(lendName, mcp.WithDescription("Lends " +
            `a "copy".`), mcp.WithString(isbn, mcp.Required()), mcp.WithNumber("days")), lend)
    }
    s.AddTool(mcp.NewToolWithRawSchema("renew", renewText, []byte(`{"type": "object", "properties": {"loan": {}}}`)), renew)
    for _, one := range []struct{ Name, Text string }{{Name: "open", Text: "Opens."}, {Name: "shut", Text: "Shuts."}} {
        s.AddTool(mcp.NewTool(one.Name, mcp.WithDescription(one.Text)), run)
    }
}"#;
    let texts = ("desk/texts.go", "package desk\nconst renewText = \"Renews.\"");
    let expected = ["lend(isbn,days) Lends a \"copy\".", "renew(loan) Renews.", "open() Opens.", "shut() Shuts."];
    assert_reads(&[("desk/tools.go", code), texts], &expected);
}

#[test]
fn the_official_sdk_takes_parameters_from_the_handlers_struct() {
    let code = r#"package desk
type LendArgs struct {
    ISBN   string `json:"isbn" jsonschema:"of the title"`
    Days   *int   `json:"days,omitempty"`
    Secret string `json:"-"`
    hidden bool
}
func (d *Desk) lend(ctx context.Context, req *mcp.CallToolRequest, in LendArgs) (*mcp.CallToolResult, any, error) { return nil, nil, nil }
func (d *Desk) Register(s *mcp.Server) {
    lend := &mcp.Tool{Name: "lend", Description: "Lends."}
    mcp.AddTool(s, lend, d.lend)
    s.AddTool(&mcp.Tool{Name: "renew", Description: "Renews.", InputSchema: &jsonschema.Schema{
        Type: "object", Properties: map[string]*jsonschema.Schema{"loan": {Type: "string"}},
    }}, renew)
}"#;
    assert_reads(&[("desk.go", code)], &["lend(isbn,days) Lends.", "renew(loan) Renews."]);
}

#[test]
fn a_way_of_the_projects_own_is_read_and_not_trusted_to_be_all() {
    let code = "var Lend = kit.MustTool(\"lend\", \"Lends a copy out.\", lend)\n\
        func (t *RenewTool) Name() string { return \"renew\" }\nfunc (t *RenewTool) Description() string { return \"Renews.\" }";
    assert_eq!(read(&[("a.go", code)]), (vec!["lend() Lends a copy out.".into(), "renew() Renews.".into()], false));
    assert!(!read(&[("a.go", "func add(name string) { mcp.NewTool(name) }\nvar a = mcp.NewTool(\"a\")")]).1);
}

#[test]
fn rules_report_at_the_place_in_the_source() {
    check("D015", &[("a.go", "var a = mcp.NewTool(\"«lend copy»\", mcp.WithDescription(\"Lends.\"))")], &json!({}));
    let schema = "var a = mcp.Tool{Name: \"lend\", InputSchema: mcp.ToolInputSchema{Type: \"object\",\n\
        Properties: map[string]interface{}{\"isbn\": map[string]any{}}, Required: []string{\"«days»\"}}}";
    check("S003", &[("a.go", schema)], &json!({}));
}

#[test]
fn an_own_wrapper_with_a_computed_description() {
    let code = r#"package tools
import "github.com/mark3labs/mcp-go/mcp"
var Lend = desk.MustTool("lend_copy", lendDescription(true), lend, mcp.WithTitleAnnotation("Lend"))
var Log = desk.LogTool("log_copy", logger(), lend)"#;
    assert_eq!(read(&[("tools/lend.go", code)]).0, ["lend_copy() ?"]);
}
