use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "AXC-S001",
    name: "unreadable-file",
    severity: Severity::Error,
    needs: Needs::Nothing,
    tier: None,
    summary: "A file has broken syntax, is binary, could not be opened, or is past a limit.",
    why: "A client cannot read it either, and no other rule could check it.",
    limits: "Comments and trailing commas in JSON are accepted, though some clients refuse them. The limits are 128 \
        MiB a file, 16 MiB for Markdown and source, and 256 levels of nesting.",
    sources: &[],
    example: Example {
        before: &[(".mcp.json", r#"{"mcpServers": {"post": {"command": "post-server"}"#)],
        after: &[(".mcp.json", r#"{"mcpServers": {"post": {"command": "post-server"}}}"#)],
        options: given::NOTHING,
    },
    check,
};

fn check(surface: &Surface, findings: &mut Findings) {
    for file in
        surface.files.iter().filter(|file| !(file.kind.is_context() && file.role == Some(crate::api::Role::Found)))
    {
        let what = if file.parsed.is_readable { "line" } else { "file" };
        for error in &file.parsed.errors {
            let message = format!("This {what} cannot be read: {}.", error.cause.trim_end_matches('.'));
            findings.add(
                file.at(error.span),
                message,
                format!("Nothing in the {what} was checked. Mend it, or leave the file out with `ignore`."),
            );
        }
    }
}
