use crate::rules::prelude::*;
use crate::surface::entries::Description;

pub static RULE: Rule = Rule {
    id: "AXC-D001",
    name: "missing-description",
    severity: Severity::Error,
    needs: Needs::Nothing,
    tier: None,
    summary: "A tool, prompt, skill or subagent has no description, or a blank one.",
    why: "A model chooses by the description. Without one it has only the name to go by, and some clients skip \
        the entry or refuse the request.",
    limits: "A description that source code computes is unknown, not missing. Commands, and the names that a \
        manifest lists, need none.",
    sources: &[sources::SKILLS, sources::DEFINING_TOOLS],
    example: Example {
        before: &[("tools.json", r#"[{"name": "track_parcel", "inputSchema": {"type": "object"}}]"#)],
        after: &[(
            "tools.json",
            r#"[{
  "name": "track_parcel",
  "description": "Gives a parcel's last scan and expected delivery time.",
  "inputSchema": {"type": "object"}
}]"#,
        )],
        options: given::NOTHING,
    },
    check,
};

fn check(surface: &Surface, findings: &mut Findings) {
    // An entry without a name is malformed, and reported as that.
    for entry in
        surface.entries().filter(|entry| matches!(entry.description, Description::Missing) && !entry.name.is_empty())
    {
        findings
            .add(
                entry.place(),
                format!("{} has no description.", entry.label()),
                "Say what it does, and when to use it.",
            )
            .entry(entry);
    }
}
