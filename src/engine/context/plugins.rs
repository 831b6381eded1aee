//! What installing each of the project's plugins adds to a client's start.

use super::Tally;
use crate::api::{LoadKind, PluginLoad};
use crate::surface::kind::FileKind;
use crate::surface::setup::loaders::{self, Loader};
use crate::surface::setup::{listing, plugins};
use crate::surface::{Surface, SurfaceFile, clients};
use crate::syntax::Value;
use crate::text::paths::{self, file_name, parent};

struct Plugin<'s, 'a> {
    /// Its manifest, or the marketplace that stands in for one.
    file: &'s SurfaceFile<'a>,
    fields: &'a Value<'a>,
    root: String,
}

/// Those in the paths that are being looked at, for the client whose manifests are in the folder `mark`.
fn all<'s, 'a>(surface: &'s Surface<'a>, mark: &str) -> Vec<Plugin<'s, 'a>> {
    let is_its = |file: &&SurfaceFile| file_name(parent(file.path)) == mark;
    let own = |file: &'s SurfaceFile<'a>| {
        Some(Plugin { file, fields: file.root()?, root: plugins::root_of(file.path).to_owned() })
    };
    let mut found: Vec<Plugin> = plugins::manifests(surface).filter(is_its).filter_map(own).collect();
    let with_manifest = found.len();
    for file in surface.linted_files().filter(is_its).filter(|file| file.kind == FileKind::Marketplace) {
        for entry in plugins::local_entries(surface, file) {
            let root = entry.root.filter(|root| found[..with_manifest].iter().all(|known| known.root != *root));
            found.extend(root.map(|root| Plugin { file, fields: entry.fields, root }));
        }
    }
    found
}

impl Plugin<'_, '_> {
    /// The paths that it lists under a key, and the usual one. An entry that shares its root with others has only its own.
    fn parts(&self, key: &str, usual: &str) -> Vec<String> {
        let mut listed: Vec<&str> = plugins::paths_of(self.fields, key).map(|path| path.text).collect();
        listed.extend((listed.is_empty() || (key == "skills" && self.file.kind == FileKind::Plugin)).then_some(usual));
        listed.into_iter().filter_map(|path| paths::join(&self.root, path)).collect()
    }

    fn load(&self, surface: &Surface, loader: &'static Loader, window: u32) -> PluginLoad {
        let mut tally = Tally::new(surface, loader, window);
        let lines = |folders: &[String]| {
            listing::lines_where(surface, loader, |file| {
                folders.iter().any(|folder| listing::lies_in(surface, file, folder))
            })
        };
        let skills = lines(&[self.parts("skills", "skills"), self.parts("commands", "commands")].concat());
        tally.listing(
            &skills,
            (LoadKind::SkillListing, LoadKind::Skill),
            "skill",
            loader.listing_budget(surface, window),
        );
        let agents = if loader.agents.is_empty() { Vec::new() } else { lines(&self.parts("agents", "agents")) };
        tally.listing(&agents, (LoadKind::SubagentListing, LoadKind::Subagent), "subagent", usize::MAX);
        let configs = self.parts("mcpServers", ".mcp.json");
        let inline = surface.file(self.file.path).filter(|file| {
            file.kind == FileKind::Plugin && self.fields.get("mcpServers").is_some_and(Value::is_object)
        });
        tally.servers(configs.iter().filter_map(|path| surface.file(path)).chain(inline).collect());
        if self.fields.has("hooks") || self.parts("hooks", "hooks").iter().any(|path| surface.tree.has_folder(path)) {
            tally.left_out.push("what its hooks print".to_owned());
        }
        PluginLoad {
            name: self.fields.str_of("name").unwrap_or(&self.root).to_owned(),
            path: self.root.clone(),
            load: tally.finish(),
        }
    }
}

pub(super) fn loads(surface: &Surface, window: u32) -> Vec<PluginLoad> {
    let choices = &surface.options.clients;
    let mut found = Vec::new();
    for loader in
        loaders::all().filter(|loader| clients::only_adds(choices) || clients::is_named(choices, loader.client))
    {
        let own = loader.limits().places.plugin_mark.map(|mark| all(surface, mark)).unwrap_or_default();
        found.extend(own.iter().map(|plugin| plugin.load(surface, loader, window)));
    }
    found
}
