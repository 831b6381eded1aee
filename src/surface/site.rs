//! Whether a page is read as a file, as on GitHub, or built into a site, whose addresses are not its paths.

use super::kind::{FileKind, is_borrowed, is_test};
use super::{Surface, SurfaceFile};
use crate::text::paths::{self, file_name, parent};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Site {
    /// It finds what a page links to by its path, before it makes any address.
    VitePress,
    /// MkDocs, Docusaurus, Hugo and their like: `a.md` is served at `a/`, and a link may start from there.
    Other,
}

/// The folder of the site that a file configures.
fn configured_by(path: &str) -> Option<(&str, Site)> {
    const STEMS: &[&str] = &[
        "mkdocs", "zensical", "docusaurus.config", "hugo", "astro.config", "_config", "book", "mint", "_sidebar",
        "rspress.config", "source.config", "theme.config", "vocs.config", "_quarto", "docfx", "antora",
    ];
    let folder = parent(path);
    match file_name(folder) {
        ".vitepress" => Some((parent(folder), Site::VitePress)),
        ".vuepress" | "archetypes" | "_default" => Some((parent(folder), Site::Other)),
        _ if STEMS.contains(&paths::stem(path)) || matches!(file_name(path), "conf.py" | "docs.json") => {
            Some((folder, Site::Other))
        }
        _ => None,
    }
}

pub fn of(surface: &Surface, page: &SurfaceFile) -> Option<Site> {
    const CONTENT: &[&str] = &["docs", "doc", "content", "website", "site", "pages", "book", "www", "wiki"];
    if page.kind != FileKind::Doc {
        return None;
    }
    let is_config = |path: &str| configured_by(path).is_some() && !is_test(path) && !is_borrowed(path);
    let sites = surface.tree.paths_where("sites", is_config).into_iter().filter_map(configured_by);
    let is_content = parent(page.path).split('/').any(|folder| CONTENT.contains(&folder));
    let nearest = sites.max_by_key(|(folder, _)| (paths::is_within(page.path, folder), folder.len()));
    // The site may be built in another repository.
    let is_made_for_one = page.frontmatter().is_some() || paths::extension(page.path) == "mdx";
    nearest.filter(|_| is_content).map(|(_, site)| site).or(is_made_for_one.then_some(Site::Other))
}
