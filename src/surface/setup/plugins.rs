//! Plugins and marketplaces: where each has its root, and the paths that it lists.

use crate::surface::kind::{FileKind, PLUGIN_FOLDERS};
use crate::surface::{Surface, SurfaceFile};
use crate::syntax::Value;
use crate::text::Str;
use crate::text::paths::{self, ancestors, file_name, parent};

const COMPONENTS: &[&str] =
    &["skills", "commands", "agents", "hooks", "mcpServers", "lspServers", "outputStyles", "rules", "apps"];

/// The folder that the paths of a plugin's or a marketplace's manifest start from.
pub fn root_of(manifest: &str) -> &str {
    let above = parent(parent(manifest));
    if file_name(above) == ".agents" { parent(above) } else { above }
}

pub fn is_claudes(manifest: &SurfaceFile) -> bool {
    file_name(parent(manifest.path)) == ".claude-plugin"
}

/// The paths that a manifest, or an entry of a marketplace, gives for the plugin's parts.
pub fn components<'a>(manifest: &'a Value<'a>) -> impl Iterator<Item = Str<'a>> {
    COMPONENTS.iter().flat_map(|key| paths_of(manifest, key))
}

/// The one path under a key, or each of its list.
pub fn paths_of<'a>(manifest: &'a Value<'a>, key: &str) -> impl Iterator<Item = Str<'a>> + use<'a> {
    let values = manifest.get(key).into_iter().flat_map(|value| value.items().iter().chain([value]));
    values.filter_map(Value::string).filter(|path| !path.text.contains("://"))
}

/// A marketplace's entry for a plugin that lies in the project.
pub struct LocalEntry<'a> {
    pub fields: &'a Value<'a>,
    pub source: Str<'a>,
    /// Nothing if the source leaves the project.
    pub root: Option<String>,
}

pub fn local_entries<'a>(surface: &Surface, marketplace: &SurfaceFile<'a>) -> Vec<LocalEntry<'a>> {
    let Some(manifest) = marketplace.root().filter(|_| marketplace.kind == FileKind::Marketplace) else {
        return Vec::new();
    };
    let base = root_of(marketplace.path);
    let prefix = manifest.get("metadata").and_then(|metadata| metadata.str_of("pluginRoot"));
    let entry = |fields: &'a Value<'a>| {
        let source = fields.get("source")?;
        let local_path = || source.string_of("path").filter(|_| source.str_of("source") == Some("local"));
        let source = source.string().or_else(local_path).filter(|source| !source.text.contains(':'))?;
        let under = |folder: &str| paths::join(folder, source.text);
        // Clients differ on whether `pluginRoot` goes before a source with `./`.
        let prefixed = prefix.and_then(|prefix| under(&paths::join(base, prefix)?));
        let prefixed = prefixed.filter(|root| !source.text.starts_with('.') || surface.tree.has_folder(root));
        Some(LocalEntry { fields, source, root: prefixed.or_else(|| under(base)) })
    };
    manifest.items_of("plugins").iter().filter_map(entry).collect()
}

/// The roots of the plugins that hold a path, the nearest first.
pub fn roots_around<'p>(surface: &Surface, path: &'p str) -> Vec<&'p str> {
    let has = |folder: &str, name: &str| paths::join(folder, name).is_some_and(|file| surface.tree.has_file(&file));
    let marketplaces = ancestors(parent(path))
        .filter_map(|folder| surface.file(&paths::join(folder, ".claude-plugin/marketplace.json")?));
    let listed: Vec<String> =
        marketplaces.flat_map(|file| local_entries(surface, file)).filter_map(|entry| entry.root).collect();
    let is_root = |folder: &&str| {
        PLUGIN_FOLDERS.iter().any(|manifests| has(folder, &format!("{manifests}/plugin.json")))
            || has(folder, "gemini-extension.json")
            || listed.iter().any(|root| root == folder)
    };
    ancestors(parent(path)).filter(is_root).collect()
}

/// Claude Code's manifest of the plugin at `root`.
pub fn manifest_at<'s, 'a>(surface: &'s Surface<'a>, root: &str) -> Option<&'s SurfaceFile<'a>> {
    surface.file(&paths::join(root, ".claude-plugin/plugin.json")?)
}

/// Those of the project's own plugins, for any client.
pub fn manifests<'s, 'a>(surface: &'s Surface<'a>) -> impl Iterator<Item = &'s SurfaceFile<'a>> {
    surface
        .linted_files()
        .filter(|file| file.kind == FileKind::Plugin && PLUGIN_FOLDERS.contains(&file_name(parent(file.path))))
}
