use crate::rules::prelude::*;
use crate::surface::kind::{FileKind, is_sample};
use crate::surface::setup::plugins::{self, root_of};
use crate::syntax::parsers::ARE_BUILT_IN;
use crate::text::paths::{file_name, parent};

pub static RULE: Rule = Rule {
    id: "AXC-F029",
    name: "unlisted-plugin",
    severity: Severity::Warning,
    needs: Needs::Nothing,
    tier: None,
    summary: "A plugin lies beside those that a marketplace lists, and is not listed.",
    why: "Nobody can install it.",
    limits: "The marketplace must be for the same client, and list at least as many plugins of that folder as it \
        lacks. Templates and examples pass.",
    sources: &[sources::CLAUDE_PLUGINS],
    example: Example {
        before: &[
            ("plugins/rates/.claude-plugin/plugin.json", r#"{"name": "rates"}"#),
            ("plugins/post/.claude-plugin/plugin.json", r#"{"name": "post"}"#),
            (
                ".claude-plugin/marketplace.json",
                r#"{"name": "shop", "owner": {"name": "Shop"}, "plugins": [{"name": "post", "source": "./plugins/post"}]}"#,
            ),
        ],
        after: &[(
            ".claude-plugin/marketplace.json",
            r#"{"name": "shop", "owner": {"name": "Shop"}, "plugins": [{"name": "post", "source": "./plugins/post"}, {"name": "rates", "source": "./plugins/rates"}]}"#,
        )],
        options: given::NOTHING,
    },
    check: Check::Project(if ARE_BUILT_IN { check } else { |_, _| {} }),
};

/// The name of the folder that has the manifests of a marketplace's plugins.
fn mark_of(marketplace: &str) -> &str {
    if file_name(parent(marketplace)) == "plugins" { ".codex-plugin" } else { file_name(parent(marketplace)) }
}

fn is_a_pattern(root: &str) -> bool {
    let name = file_name(root);
    is_sample(root)
        || name.starts_with(['_', '.'])
        || ["template", "example", "starter", "skeleton"].iter().any(|word| name.contains(word))
}

fn check(project: &Project, findings: &mut Findings) {
    let marketplaces: Vec<_> = project.files.iter().filter(|file| file.kind == FileKind::Marketplace).collect();
    for marketplace in marketplaces.iter().filter(|file| file.parsed.errors.is_empty()) {
        let mark = mark_of(marketplace.path);
        let alike = || marketplaces.iter().filter(|other| mark_of(other.path) == mark);
        let roots_in = |file| plugins::local_entries(project, file).into_iter().filter_map(|entry| entry.root);
        let (own, listed): (Vec<String>, Vec<String>) =
            (roots_in(marketplace).collect(), alike().flat_map(|file| roots_in(file)).collect());
        // An entry may fetch the same plugin from its repository.
        let names: Vec<&str> = alike()
            .filter_map(|file| file.root())
            .flat_map(|root| root.items_of("plugins"))
            .filter_map(|entry| entry.str_of("name"))
            .collect();
        let of_client = plugins::manifests(project).filter(|file| file_name(parent(file.path)) == mark);
        let mut lacking: Vec<_> =
            of_client.filter_map(|file| Some((file, root_of(file.path), file.root()?.string_of("name")?))).collect();
        lacking.retain(|(_, root, name)| {
            !root.is_empty()
                && *root != root_of(marketplace.path)
                && !is_a_pattern(root)
                && !names.contains(&name.text)
                && !listed.iter().any(|one| one == root)
        });
        for (file, root, name) in &lacking {
            let is_beside = |other: &str| !other.is_empty() && parent(other) == parent(root);
            if own.iter().filter(|other| is_beside(other)).count()
                >= lacking.iter().filter(|(_, other, _)| is_beside(other)).count()
            {
                let message = format!("The plugin {} is not in {}.", code(name.text), code(marketplace.path));
                let list = marketplace.root().and_then(|root| root.member("plugins")).map(|member| member.key_span);
                let finding = findings.add(
                    file.at(name.span),
                    message,
                    "Add it to the marketplace's `plugins`, or remove its folder.",
                );
                finding
                    .subject(name.text)
                    .related(marketplace.at(list.unwrap_or_default()), "The marketplace's plugins.")
                    .is_shared = true;
            }
        }
    }
}
