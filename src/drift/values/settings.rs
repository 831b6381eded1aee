//! The values that the project's code gives to a variable, a flag, a constant or a member.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Truth;
use super::literal::{self, Likeness};
use crate::drift::Project;
use crate::drift::answer::Answer;
use crate::surface::kind::is_test_code;
use crate::surface::{Place, SurfaceFile};
use crate::syntax::source::defaults::{Held, Holder, Setting};
use crate::syntax::source::{self, languages};
use crate::text::decode::decode;
use crate::text::paths::{extension, file_name, parent, shared_depth, stem};

/// A constant is looked for in no more files than this.
const MAX_HOMES: usize = 40;

pub fn of(file: &SurfaceFile) -> Rc<Vec<Setting>> {
    file.reading.kept.get(|| source::settings_of(file.path, file.text))
}

/// Nothing if only running the code would tell.
pub fn value_of(project: &Project, file: &SurfaceFile, held: &Held) -> Option<(String, Place)> {
    let (home, name) = match held {
        Held::Known(value, span) => return Some((value.clone(), file.at(*span))),
        Held::Borrowed(home, name) => (home.as_deref(), name),
        Held::Unknown => return None,
    };
    let mut found = Vec::new();
    for other in homes(project, file.path, home).into_iter().filter_map(|path| project.other(path)) {
        let settings = of(other);
        let namesakes = settings.iter().filter(|one| one.holder == Holder::Constant && one.name == *name);
        found.extend(namesakes.map(|one| {
            if let Held::Known(value, span) = &one.value { Some((value.clone(), other.at(*span))) } else { None }
        }));
    }
    found.pop().filter(|_| found.is_empty())?
}

/// The files that may declare what the one at `path` takes from a module of this name, or from its own package.
fn homes<'p>(project: &'p Project, path: &str, module: Option<&str>) -> Vec<&'p str> {
    let (tree, ending) = (project.tree, extension(path));
    let in_folder = |folder: &str| tree.files_under(folder).filter(|other| parent(other) == folder).collect::<Vec<_>>();
    let mut all: Vec<&str> = match module {
        Some(module) => {
            let is_start = |other: &&str| ending == "go" || matches!(stem(other), "index" | "__init__" | "mod");
            tree.named(&format!("{module}.{ending}"))
                .chain(tree.named(module).flat_map(in_folder).filter(is_start))
                .collect()
        }
        None if ending == "go" => in_folder(parent(path)),
        None => Vec::new(),
    };
    all.retain(|other| extension(other) == ending && !is_test_code(other));
    let nearest = all.iter().map(|other| shared_depth(parent(path), parent(other))).max();
    all.retain(|other| Some(shared_depth(parent(path), parent(other))) == nearest);
    if all.len() > MAX_HOMES { Vec::new() } else { all }
}

/// One value that agrees is enough, and one that is not known may be the one that is meant.
pub fn answer(said: &str, values: impl IntoIterator<Item = Option<(String, Place)>>) -> Answer<Truth> {
    let (mut first, mut is_open) = (None, false);
    for value in values {
        match value.map(|(value, place)| (literal::compare(said, &value), value, place)) {
            Some((Likeness::Same, ..)) => return Answer::Agrees,
            Some((Likeness::Other(mended), value, place)) => {
                _ = first.get_or_insert((Truth { value, mended: Some(mended) }, place))
            }
            Some((Likeness::Unknown, ..)) | None => is_open = true,
        }
    }
    match first.filter(|_| !is_open) {
        Some((truth, place)) => Answer::differs(None::<&str>, truth, place),
        None => Answer::Unknown("its value was not read, or cannot be compared"),
    }
}

/// An image or a script may start the program with a default of its own.
pub fn may_override(path: &str) -> bool {
    let name = file_name(path);
    languages::of(path).is_none()
        && (name.contains("Dockerfile") || name.contains("compose") || extension(path) == "sh")
}

/// Whether a constant of both versions of a file has another value in the second.
pub fn alters_a_constant(path: &str, before: &[u8], now: &[u8]) -> bool {
    let constants = |bytes| {
        let all = decode(bytes).map(|(text, _)| source::settings_of(path, &text)).unwrap_or_default();
        let known = |one: Setting| match one {
            Setting { holder: Holder::Constant, name, value: Held::Known(value, _), .. } => Some((name, value)),
            _ => None,
        };
        all.into_iter().filter_map(known).collect::<FxHashMap<_, _>>()
    };
    let before = constants(before);
    constants(now).iter().any(|(name, value)| before.get(name).is_some_and(|former| former != value))
}
