//! Where a path is looked for, and what the tree says of one that is not found.

use super::written::{Usage, Written};
use crate::drift::answer::Answer;
use crate::drift::history::{Archive, Past, Removal};
use crate::drift::mention::Mention;
use crate::drift::pipeline::Page;
use crate::surface::kind::{is_sample, is_test, is_test_data};
use crate::surface::tree::{Presence, Tree};
use crate::text::Span;
use crate::text::paths::{self, file_name, has_known_extension, parent};

/// Folders that tools fill, whether or not .gitignore says so.
const GENERATED: &[&str] = &[
    "node_modules", "dist", "build", "out", "output", "target", "coverage", "tmp", "temp", "logs", "cache",
    "generated", "bin", ".git", ".venv", "venv", ".next", ".cache",
];
pub const TEMPLATE_MARKS: &[&str] = &["example", "sample", "template", "dist"];
/// A name that stands in more places than this is not looked for in them all.
const MAX_NAMESAKES: usize = 500;

/// How much of a missing path is real.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Footing {
    None,
    FirstFolder,
    OwnFolder,
    /// All of it, in another case.
    OtherCase,
}

pub struct Clues {
    pub footing: Footing,
    /// The nearest path stands in the same folder, under nearly the same name.
    pub is_slip: bool,
    pub is_ignored: bool,
    pub is_generated: bool,
    /// It is a real path with the middle left out, as `app/Main.kt` is for `app/src/main/java/x/Main.kt`.
    pub is_shortened: bool,
    /// It ends in `.js`, and the file is there in TypeScript.
    pub is_typescript: bool,
    pub has_template: bool,
}

/// A mention's path, without what only says where it starts.
pub struct Sought {
    pub path: String,
    /// It starts with `/`, and so counts only from a base.
    is_rooted: bool,
    /// The folders that it may start from.
    bases: Vec<String>,
}

impl Sought {
    /// Nothing if a `cd` leads out of the project.
    pub fn of(Page { project, standpoint, .. }: Page, mention: &Mention<Written>) -> Option<Self> {
        let written = paths::normalise(&mention.name);
        let mut path = written.trim_matches('/');
        let moves: Vec<&str> = mention.detail.moves.iter().map(String::as_str).collect();
        let moved_to = if moves.is_empty() { None } else { Some(standpoint.after_moves(project, &moves)?) };
        // The top of a drawn tree is often the name of the checkout.
        if let Some((top, rest)) = path.split_once('/').filter(|_| mention.detail.is_drawn())
            && (project.tree.named(top).next().is_none()
                || (!standpoint.reaches(project.tree, top) && standpoint.reaches(project.tree, rest))
                || (paths::is_within(rest, top) && !standpoint.reaches(project.tree, &format!("{top}/{top}"))))
        {
            path = rest;
        }
        let own = standpoint.own_folder();
        let bases = moved_to.into_iter().chain(standpoint.bases.iter().cloned());
        let bases = bases.filter(|base| paths::is_within(base, own)).collect();
        Some(Self { path: path.to_owned(), is_rooted: written.starts_with('/'), bases })
    }

    pub fn in_full(&self) -> impl Iterator<Item = String> {
        self.bases.iter().filter_map(|base| paths::join(base, &self.path))
    }

    /// Docs leave out the folders that the reader can guess.
    pub fn tail(&self) -> &str {
        self.path.trim_start_matches("../")
    }
}

fn has_any_extension(tree: &Tree, stem: &str, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| has_tail(tree, &format!("{stem}.{extension}")))
}

/// Whether the path names a module, without its extension.
fn is_module(tree: &Tree, tail: &str) -> bool {
    tail.contains('/')
        && has_any_extension(tree, tail, &["ts", "tsx", "js", "jsx", "mjs", "py", "rs", "rb", "md", "vue"])
}

fn has_tail(tree: &Tree, tail: &str) -> bool {
    tree.named(file_name(tail)).take(MAX_NAMESAKES).any(|known| paths::ends_with(known, tail))
}

fn is_shortened(tree: &Tree, path: &str, usage: Usage) -> bool {
    let has_in_order = |known: &str| {
        let mut segments = known.split('/');
        path.split('/').all(|wanted| segments.any(|segment| segment == wanted))
    };
    let skips_sources = |known: &str| known.contains("/src/") && !path.split('/').any(|segment| segment == "src");
    let mut namesakes = tree.named(file_name(path)).take(MAX_NAMESAKES);
    namesakes.any(|known| has_in_order(known) && (usage == Usage::Drawn || skips_sources(known)))
}

pub fn resolve(page: Page, mention: &Mention<Written>) -> Answer<Clues> {
    let tree = page.project.tree;
    let Some(sought) = Sought::of(page, mention) else { return Answer::Unknown("a `cd` leads out of the project") };
    let path = &*sought.path;
    if page.standpoint.reaches(tree, path) || has_tail(tree, sought.tail()) || is_module(tree, sought.tail()) {
        return Answer::Agrees;
    }
    let (footing, base) = footing(tree, &sought);
    let is_tracked = |segment: &str| {
        let folder = &path[..Span::of(segment, path).end()];
        sought.bases.iter().filter_map(|base| paths::join(base, folder)).any(|full| tree.has_folder(&full))
    };
    let slip = paths::join(base, path).and_then(|full| slip_for(tree, &full));
    let clues = Clues {
        footing,
        is_slip: slip.is_some(),
        is_ignored: sought.in_full().any(|full| tree.is_ignored(&full)),
        is_generated: path.split('/').any(|segment| GENERATED.contains(&segment) && !is_tracked(segment))
            || path.split(['.', '/']).skip(1).any(|part| part == "local"),
        is_typescript: sought
            .tail()
            .strip_suffix(".js")
            .is_some_and(|stem| has_any_extension(tree, stem, &["ts", "tsx"])),
        has_template: data_stem(path).is_some() && has_template(tree, file_name(path)),
        is_shortened: is_shortened(tree, path, mention.detail.usage),
    };
    let is_folder = !has_known_extension(path);
    let moved = paths::join(base, path)
        .filter(|_| footing > Footing::None)
        .and_then(|full| tree.relocated(&full, page.standpoint.own_folder()))
        .filter(|target| is_folder == tree.has_folder(target));
    Answer::absent(slip.as_deref().or(moved).map(|target| spelt_as(&mention.name, base, target)), clues)
}

/// The real path that differs only in a plural, or in the order of its last two endings.
fn slip_for(tree: &Tree, full: &str) -> Option<String> {
    let parts: Vec<&str> = file_name(full).split('.').collect();
    let (stem, rest) = (parts[0], &file_name(full)[parts[0].len()..]);
    let other = match parts[..] {
        [.., before, last] if parts.len() > 2 && TEMPLATE_MARKS.contains(&last) => {
            format!("{}.{last}.{before}", parts[..parts.len() - 2].join("."))
        }
        _ => stem.strip_suffix('s').map_or_else(|| format!("{stem}s{rest}"), |one| format!("{one}{rest}")),
    };
    let is_alike = |path: &String| if rest.is_empty() { tree.has_folder(path) } else { tree.has_file(path) };
    paths::join(parent(full), &other).filter(is_alike)
}

/// The file that a path means, if it can mean only one.
pub fn only_file(page: Page, mention: &Mention<Written>) -> Option<String> {
    let (tree, sought) = (page.project.tree, Sought::of(page, mention)?);
    let mut ends =
        tree.named(file_name(&sought.path)).take(MAX_NAMESAKES).filter(|known| paths::ends_with(known, sought.tail()));
    match (ends.next(), ends.next()) {
        (Some(only), None) => Some(only.to_owned()).filter(|only| {
            only.contains(&*sought.path) && (sought.path.contains('/') || !(is_test(only) || is_sample(only)))
        }),
        _ => sought.in_full().find(|full| sought.path.matches('/').count() > 1 && tree.has_file(full)),
    }
}

/// The best footing from any base, and that base.
fn footing<'s>(tree: &Tree, Sought { path, bases, .. }: &'s Sought) -> (Footing, &'s str) {
    let Some((first, _)) = path.split_once('/') else { return (Footing::None, "") };
    let from = |base: &str| {
        let has = |folder| paths::join(base, folder).is_some_and(|full| tree.presence(&full) == Presence::Present);
        let full = paths::join(base, path).unwrap_or_default();
        if tree.named(file_name(path)).take(MAX_NAMESAKES).any(|known| known.eq_ignore_ascii_case(&full)) {
            Footing::OtherCase
        } else if has(parent(path)) && !parent(path).ends_with("..") {
            Footing::OwnFolder
        } else if first != ".." && has(first) {
            Footing::FirstFolder
        } else {
            Footing::None
        }
    };
    let footings = bases.iter().rev().map(|base| (from(base), base.as_str()));
    footings.max_by_key(|(footing, _)| *footing).unwrap_or((Footing::None, ""))
}

/// `target`, from `base`, with the start and the end of `written`.
fn spelt_as(written: &str, base: &str, target: &str) -> String {
    let relative = if paths::is_within(target, base) { paths::relative(base, target) } else { target.to_owned() };
    let start = ["./", "/"].into_iter().find(|start| written.starts_with(start)).unwrap_or_default();
    format!("{start}{relative}{}", if written.ends_with('/') { "/" } else { "" })
}

/// The name of a file of settings or data, without its dots and its extension: the word by which code would name it.
pub fn data_stem(path: &str) -> Option<&str> {
    const DATA: &[&str] =
        &["json", "jsonc", "yaml", "yml", "toml", "ini", "cfg", "conf", "xml", "csv", "txt", "properties", ""];
    let name = file_name(path);
    let is_data = name.contains('.') && (DATA.contains(&paths::extension(name)) || name.starts_with(".env"));
    name.trim_start_matches('.').split('.').next().filter(|stem| is_data && !stem.is_empty())
}

/// Whether the project has a file that the user is to copy to this name, as `.env.example` for `.env`.
fn has_template(tree: &Tree, name: &str) -> bool {
    let (stem, ending) = (paths::stem(name), &name[paths::stem(name).len()..]);
    TEMPLATE_MARKS.iter().any(|mark| {
        let spellings = [
            format!("{name}.{mark}"),
            format!("{stem}.{mark}{ending}"),
            format!("{stem}_{mark}{ending}"),
            format!("{stem}-{mark}{ending}"),
        ];
        spellings.iter().any(|spelling| tree.named(spelling).next().is_some())
    })
}

/// Where the path went, spelt from the folder that the mention starts in.
pub fn successor(name: &str, removal: &Removal) -> Option<String> {
    let written = paths::normalise(name);
    let base = removal.path.strip_suffix(written.trim_matches('/')).unwrap_or_default().trim_end_matches('/');
    Some(spelt_as(name, base, removal.to?))
}

pub fn past<'a>(page: Page, archive: &Archive<'a>, mention: &Mention<Written>) -> Past<'a> {
    let Some(sought) = Sought::of(page, mention) else { return Past::Unknown };
    let name = file_name(&sought.path);
    let exact = archive.of_path(name, |former| sought.in_full().any(|full| full == former));
    // `kit/core` is as likely a package's name as the end of some folder's path.
    let is_unmarked = !mention.name.ends_with('/') && !name.contains('.');
    if exact.removal().is_some() || sought.is_rooted || is_unmarked {
        return exact;
    }
    // Tests and examples hold small projects of their own, with the folders and the settings of any.
    archive.of_path(name, |former| {
        let left_out = former.strip_suffix(sought.tail()).unwrap_or_default();
        paths::ends_with(former, sought.tail())
            && paths::is_within(former, page.standpoint.own_folder())
            && !is_test_data(left_out)
            && ((has_known_extension(name) && data_stem(name).is_none()) || !(is_test(left_out) || is_sample(left_out)))
    })
}
