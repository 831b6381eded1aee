//! Looks a name up among the exports of a module or the members of a type, following imports and bases.

pub mod modules;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Project;
use super::code::{may_declare, types_in};
use super::pipeline::Offer;
use crate::surface::kind::is_sample;
use crate::surface::{FileId, Place, SurfaceFile};
use crate::syntax::source::outline::{Item, Shape, Signature, Type, has_word};
use crate::syntax::source::outline_of;
use crate::syntax::source::sample::Step;
use crate::text::order::grouped;
use crate::text::paths::{self, extension, file_name, parent};

/// Bases that add only what `is_universal` knows.
const PLAIN_BASES: &[&str] = &[
    "object", "ABC", "Generic", "Protocol", "Enum", "IntEnum", "StrEnum", "TypedDict", "BaseModel", "BaseSettings",
    "Default", "Display", "Debug", "Drop", "From", "Clone", "PartialEq", "Error", "Exception",
];
/// What the languages and those bases give to every type.
const UNIVERSAL: &[&str] = &[
    "name", "value", "values", "valueOf", "entries", "length", "prototype", "class", "Companion", "toString",
    "ToString", "to_string", "equals", "hashCode", "copy", "clone", "default", "from", "into", "try_from", "dict",
    "json", "schema", "parse_obj", "parse_raw", "validate", "get", "keys", "items", "args", "message", "cause",
    "stack", "serialize", "deserialize", "constructor",
];
/// A longer chain of imports or bases is a circle.
const MAX_HOPS: usize = 8;

#[derive(Clone)]
pub struct Declared<'p, 'a> {
    pub file: &'p SurfaceFile<'a>,
    pub item: Rc<Item>,
}

#[derive(Clone)]
pub enum Holder<'p, 'a> {
    /// Its files: one, or a package of Go's.
    Module(Vec<&'p SurfaceFile<'a>>),
    /// All the declarations of one name. A type stands for its objects too.
    Items(Vec<Declared<'p, 'a>>),
}

pub enum Miss {
    Absent,
    /// With the reason.
    Open(&'static str),
}

pub type Lookup<'p, 'a> = Result<Holder<'p, 'a>, Miss>;

const UNREAD: Miss = Miss::Open("a file that may have it was not read");

struct Outline(Option<Vec<Rc<Item>>>);

fn items<'p, 'a>(file: &'p SurfaceFile<'a>) -> Result<Vec<Declared<'p, 'a>>, Miss> {
    let outline = file.reading.kept.get(|| Outline(outline_of(file.path, file.text)));
    Ok(outline.0.as_ref().ok_or(UNREAD)?.iter().map(|item| Declared { file, item: Rc::clone(item) }).collect())
}

/// The loaded files that have a part in each type.
pub(super) fn holders_by_type(project: &Project) -> FxHashMap<String, Vec<FileId>> {
    struct Types(FxHashSet<String>);
    let files = project.files.iter().filter(|file| may_declare(file.path));
    let pairs = files.flat_map(|file| {
        let types = file.reading.kept.get(|| Types(types_in(file.text).map(str::to_owned).collect()));
        types
            .0
            .iter()
            .filter(|name| project.code().has_all_of_type(name))
            .map(|name| (name.clone(), file.id))
            .collect::<Vec<_>>()
    });
    grouped(pairs).into_iter().collect()
}

impl<'p, 'a> Declared<'p, 'a> {
    pub fn place(&self) -> Place {
        self.file.at(self.item.span)
    }

    fn as_type(&self) -> Option<&Type> {
        if let Shape::Type(own) = &self.item.shape { Some(own) } else { None }
    }

    pub fn signature(&self) -> Option<&Signature> {
        if let Shape::Function(signature) = &self.item.shape { Some(signature) } else { None }
    }

    /// What a name means in the file of this declaration.
    fn neighbour(&self, project: &'p Project<'_, 'a>, name: &str, hops: usize) -> Lookup<'p, 'a> {
        let (path, own) = (self.file.path, extension(self.file.path));
        let paths = match own {
            "go" => modules::go_package(project, parent(path)),
            // These name a file for its type.
            "java" | "kt" | "cs" => {
                project.tree.named(&format!("{name}.{own}")).map(str::to_owned).chain([path.to_owned()]).collect()
            }
            _ => vec![path.to_owned()],
        };
        Holder::at(project, &paths)?
            .find(project, name, hops)
            .map_err(|_| Miss::Open("it rests on a type of another project"))
    }
}

impl<'p, 'a> Holder<'p, 'a> {
    pub fn at(project: &'p Project<'_, 'a>, paths: &[String]) -> Lookup<'p, 'a> {
        // Each is asked for, though the first is missing.
        let files: Vec<_> = paths.iter().map(|path| project.other(path)).collect();
        let files = files.into_iter().collect::<Option<Vec<_>>>().ok_or(UNREAD)?;
        if files.is_empty() { Err(Miss::Open("it is another project's")) } else { Ok(Self::Module(files)) }
    }

    /// The files that have a part in the project's type of this name.
    pub fn files_of_type(project: &'p Project<'_, 'a>, name: &str) -> Vec<&'p SurfaceFile<'a>> {
        project.holders_by_type().get(name).into_iter().flatten().map(|id| &project.files[*id]).collect()
    }

    /// All the project's types of this name together.
    pub fn of_type(project: &'p Project<'_, 'a>, name: &str) -> Lookup<'p, 'a> {
        let mut all = Vec::new();
        for file in Self::files_of_type(project, name) {
            let top = items(file)?;
            // One may be nested in another.
            let inner = top.iter().flat_map(|outer| outer.as_type().into_iter().flat_map(|own| &own.members));
            let inner: Vec<_> = inner
                .map(|item| Declared { file, item: Rc::clone(item) })
                .filter(|one| one.as_type().is_some())
                .collect();
            all.extend(
                top.into_iter()
                    .chain(inner)
                    .filter(|one| one.item.name == name && !matches!(one.item.shape, Shape::Import(..))),
            );
        }
        // Rust adds to other crates' types.
        let is_declared =
            |one: &Declared| one.as_type().is_some_and(|own| !own.extent.slice(one.file.text).starts_with("impl"));
        let is_own = all.iter().any(|one| is_declared(one) && !is_sample(one.file.path));
        if is_own { Ok(Self::Items(all)) } else { Err(Miss::Open("the project declares no such type")) }
    }

    pub fn follow(self, project: &'p Project<'_, 'a>, steps: &[Step]) -> Lookup<'p, 'a> {
        steps.iter().try_fold(self, |holder, step| match step {
            // The step that fails is a statement of its own.
            Step::Member(name) => {
                holder.member(project, name).map_err(|_| Miss::Open("what it is a part of is not known"))
            }
            Step::Call => holder.result(project),
        })
    }

    fn result(self, project: &'p Project<'_, 'a>) -> Lookup<'p, 'a> {
        match self.declarations() {
            [only] if let Some(name) = only.signature().and_then(|one| one.result_type.as_ref()) => {
                only.neighbour(project, name, MAX_HOPS)
            }
            all if !all.is_empty() && all.iter().all(|one| one.as_type().is_some()) => Ok(self),
            _ => Err(Miss::Open("what the call gives is not known")),
        }
    }

    pub fn declarations(&self) -> &[Declared<'p, 'a>] {
        if let Self::Items(all) = self { all } else { &[] }
    }

    pub fn member(&self, project: &'p Project<'_, 'a>, name: &str) -> Lookup<'p, 'a> {
        self.find(project, name, MAX_HOPS)
    }

    fn find(&self, project: &'p Project<'_, 'a>, name: &str, hops: usize) -> Lookup<'p, 'a> {
        let hops = hops.checked_sub(1).ok_or(UNREAD)?;
        match self {
            _ if name.starts_with("__") && name != "__init__" => Err(Miss::Open("the language gives it")),
            Self::Module(files) => in_module(project, files, name, hops),
            Self::Items(all) => in_types(project, all, name, hops),
        }
    }

    /// The members of all the types of a module.
    pub fn all_members(&self) -> Vec<Declared<'p, 'a>> {
        let Self::Module(files) = self else { return Vec::new() };
        files.iter().flat_map(|file| items(file).unwrap_or_default()).flat_map(|one| members(&one)).collect()
    }

    pub fn constructor(&self, project: &'p Project<'_, 'a>) -> Option<Self> {
        let [only] = self.declarations() else { return None };
        let name = if extension(only.file.path) == "py" { "__init__" } else { "constructor" };
        // A dataclass makes its own, and does not inherit one.
        let is_made = only.as_type()?.open.is_some() || self.takes_its_fields();
        self.member(project, name).ok().filter(|_| !is_made)
    }

    /// It is a dataclass or a model, whose keywords are its fields.
    pub fn takes_its_fields(&self) -> bool {
        let [only] = self.declarations() else { return false };
        only.as_type().is_some_and(|own| {
            let text = own.extent.slice(only.file.text);
            let is_model = text.starts_with("@dataclass") || own.bases.iter().any(|base| base == "BaseModel");
            is_model && !["def __init__", "alias", "before"].iter().any(|mark| text.contains(mark))
        })
    }

    /// Its own names, without those that it only imports or inherits.
    pub fn offers(&self) -> Vec<Offer> {
        let all: Vec<Declared> = match self {
            Self::Module(files) => files.iter().flat_map(|file| items(file).unwrap_or_default()).collect(),
            Self::Items(types) => types.iter().flat_map(members).collect(),
        };
        let is_shown = |one: &&Declared| {
            let passes_on = matches!(paths::stem(one.file.path), "__init__" | "index" | "mod");
            let is_private = one.item.name.starts_with(['_', '*'])
                || (extension(one.file.path) == "go" && !one.item.name.starts_with(char::is_uppercase));
            !is_private && (passes_on || !matches!(one.item.shape, Shape::Import(..)))
        };
        all.iter().filter(is_shown).map(|one| Offer { name: one.item.name.clone(), place: one.place() }).collect()
    }

    /// For a message.
    pub fn label(&self) -> &str {
        match self {
            Self::Module(files) if extension(files[0].path) == "go" && files[0].path.contains('/') => {
                parent(files[0].path)
            }
            Self::Module(files) => files[0].path,
            Self::Items(all) => &all[0].item.name,
        }
    }
}

fn members<'p, 'a>(owner: &Declared<'p, 'a>) -> Vec<Declared<'p, 'a>> {
    let all = owner.as_type().into_iter().flat_map(|own| &own.members);
    all.map(|item| Declared { file: owner.file, item: Rc::clone(item) }).collect()
}

/// The first that has the name. It is absent only if it is absent from all.
fn first_of<'p, 'a>(lookups: impl Iterator<Item = Lookup<'p, 'a>>) -> Lookup<'p, 'a> {
    let mut miss = Miss::Absent;
    for lookup in lookups {
        match lookup {
            Ok(found) => return Ok(found),
            Err(Miss::Absent) => {}
            Err(open) => miss = open,
        }
    }
    Err(miss)
}

fn in_module<'p, 'a>(
    project: &'p Project<'_, 'a>,
    files: &[&'p SurfaceFile<'a>],
    name: &str,
    hops: usize,
) -> Lookup<'p, 'a> {
    const DYNAMIC: &[&str] =
        &["def __getattr__", "globals()", "sys.modules", "lazy_loader", "module.exports", "export =", "import \"C\""];
    let (first, language) = (files[0], extension(files[0].path));
    // A package of Go's has many files, and few are worth parsing.
    let mut all = Vec::new();
    for file in files.iter().filter(|file| language != "go" || file.text.contains(name)) {
        all.extend(items(file)?);
    }
    let imported = |one: &Declared<'p, 'a>| {
        let Shape::Import(module, member) = &one.item.shape else { return Err(Miss::Absent) };
        let holder = Holder::at(project, &modules::resolve(project, language, parent(one.file.path), module))?;
        match member.as_deref() {
            None => Ok(holder),
            Some("*") => holder.find(project, name, hops),
            Some(member) => {
                holder.find(project, member, hops).map_err(|_| Miss::Open("it is passed on from elsewhere"))
            }
        }
    };
    let own: Vec<Declared> = all.iter().filter(|one| one.item.name == name).cloned().collect();
    let beside = format!("{}/{name}", parent(first.path));
    let is_package = file_name(first.path) == "__init__.py";
    match &own[..] {
        [] => {}
        // `from . import x` names the module beside it.
        [only] if matches!(&only.item.shape, Shape::Import(module, _) if module == "./" && is_package) => {}
        [only] if let Shape::Import(..) = only.item.shape => return imported(only).or(Ok(Holder::Items(own.clone()))),
        _ => return Ok(Holder::Items(own)),
    }
    if is_package && let Some(path) = modules::python_file(project, &beside) {
        return Holder::at(project, &[path]);
    }
    let is_made = || {
        project.tree.has_folder(&beside)
            || project.tree.is_ignored(&format!("{beside}.py"))
            || project.tree.has_file(&format!("{beside}.pyi"))
    };
    let may_have =
        |file: &&SurfaceFile| has_word(file.text, name) || DYNAMIC.iter().any(|mark| file.text.contains(mark));
    if files.iter().any(may_have) || (is_package && is_made()) {
        return Err(Miss::Open("its module may declare it in a way that is not read"));
    }
    first_of(all.iter().filter(|one| one.item.name == "*").map(imported))
}

fn in_types<'p, 'a>(
    project: &'p Project<'_, 'a>,
    types: &[Declared<'p, 'a>],
    name: &str,
    hops: usize,
) -> Lookup<'p, 'a> {
    let own: Vec<Declared> = types.iter().flat_map(members).filter(|one| one.item.name == name).collect();
    if !own.is_empty() {
        return Ok(Holder::Items(own));
    }
    let in_one = |one: &Declared<'p, 'a>| {
        let own = one.as_type().ok_or(Miss::Open("it is not known to be a type"))?;
        let bases = own.bases.iter().filter(|base| !PLAIN_BASES.contains(&base.as_str()));
        let inherited = first_of(bases.map(|base| one.neighbour(project, base, hops)?.find(project, name, hops)));
        // Java and Kotlin take `getSize` and `size` for each other, and Go has its methods all over a file.
        let text = if extension(one.file.path) == "go" && !own.extent.slice(one.file.text).starts_with("struct") {
            ""
        } else {
            own.extent.slice(one.file.text)
        };
        let is_accessor = |other: &Rc<Item>| {
            matches!(extension(one.file.path), "java" | "kt") && property(&other.name) == property(name)
        };
        let is_universal = UNIVERSAL.contains(&name) || name.starts_with("model_");
        let is_written = is_universal || has_word(text, name) || own.members.iter().any(is_accessor);
        match own.open.or(is_written.then_some("its type may have it in a way that is not read")) {
            Some(reason) if inherited.is_err() => Err(Miss::Open(reason)),
            _ => inherited,
        }
    };
    first_of(types.iter().map(in_one))
}

fn property(name: &str) -> String {
    ["get", "set", "is"].iter().find_map(|verb| name.strip_prefix(verb)).unwrap_or(name).to_ascii_lowercase()
}
