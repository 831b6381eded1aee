use crate::rules::prelude::*;
use crate::surface::SurfaceFile;
use crate::surface::setup::plugins;
use crate::syntax::parsers::ARE_BUILT_IN;
use crate::text::order::grouped;

pub static RULE: Rule = Rule {
    id: "AXC-F027",
    name: "plugin-manifests-disagree",
    severity: Severity::Warning,
    needs: Needs::Nothing,
    tier: None,
    summary: "One plugin's manifests for Claude Code, Codex and Cursor give different versions, licences or names.",
    why: "A release raised one of them, and the users of the other clients never get the update.",
    limits: "The highest version counts as the true one, and what follows a `+` does not count. Two names may be \
        meant, and are of level info. Descriptions may differ.",
    sources: &[sources::CLAUDE_PLUGINS],
    example: Example {
        before: &[
            (".codex-plugin/plugin.json", r#"{"name": "post", "version": "1.2.0"}"#),
            (".claude-plugin/plugin.json", r#"{"name": "post", "version": "1.3.0"}"#),
        ],
        after: &[(".codex-plugin/plugin.json", r#"{"name": "post", "version": "1.3.0"}"#)],
        options: given::NOTHING,
    },
    check: Check::Project(if ARE_BUILT_IN { check } else { |_, _| {} }),
};

fn check(project: &Project, findings: &mut Findings) {
    for (_, manifests) in grouped(plugins::manifests(project).map(|file| (plugins::root_of(file.path), file))) {
        ["version", "license", "name"].into_iter().for_each(|key| compare(&manifests, key, findings));
    }
}

fn compare(manifests: &[&SurfaceFile], key: &str, findings: &mut Findings) {
    let values: Vec<_> = manifests.iter().filter_map(|file| Some((*file, file.root()?.string_of(key)?))).collect();
    let bare = |text: &str| text.trim_start_matches('v').split('+').next().unwrap_or_default().to_lowercase();
    let version = |text: &str| semver::Version::parse(&bare(text)).ok().filter(|_| key == "version");
    let Some((holder, truth)) = values.iter().rev().max_by_key(|(_, value)| version(value.text)) else { return };
    // A release script fills in what is no version yet.
    let is_real = |text: &str| {
        key != "version" || version(text).is_some_and(|one| (one.major, one.minor, one.patch) != (0, 0, 0))
    };
    for (file, own) in values.iter().filter(|(_, own)| bare(own.text) != bare(truth.text) && is_real(own.text)) {
        let message =
            format!("This `{key}` is {}, but {} has {}.", code(own.text), code(holder.path), code(truth.text));
        let finding = findings.add(file.at(own.span), message, "Change all of a plugin's manifests together.");
        finding.subject(key).related(holder.at(truth.span), format!("The other `{key}`."));
        match key {
            "name" => finding.severity(Severity::Info),
            _ => finding.replace(Some(truth.text), false),
        };
    }
}
