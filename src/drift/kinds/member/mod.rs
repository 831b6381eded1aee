//! The members of the project's types and modules, and the keywords, arguments and results of its functions.

pub mod written;

use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::judge::{cap, veto, weight};
use crate::drift::mention::{Form, Mention, kept};
use crate::drift::pipeline::{Declarer, Kind, Offer, Page, Signals, Weighed};
use crate::drift::questions::{Asker, Topic, Worth};
use crate::drift::symbols::{Declared, Holder, Lookup, Miss, modules};
use crate::drift::{cues, framing};
use crate::surface::SurfaceFile;
use crate::surface::kind::{is_borrowed, is_sample, is_test};
use crate::syntax::source::outline::{Signature, has_word};
use crate::syntax::source::sample::{Role, Step};
use crate::text::names::{self, Style};
use crate::text::occurrences::occurrences;
use crate::text::paths::{self, extension, file_name};
use crate::text::{Span, long_contains};
use written::{Access, Root};

/// Folders that any project has, so that a manual may mean its reader's.
const COMMON_PACKAGES: &[&str] = &[
    "app", "src", "lib", "core", "utils", "config", "api", "backend", "server", "tools", "scripts", "models", "common",
];
/// Go's own, which a project's package may be called too.
const GO_LIBRARY: &[&str] = &[
    "errors", "log", "http", "context", "time", "io", "os", "json", "sql", "testing", "sync", "strings", "slices",
    "maps", "template", "exec", "fs", "url", "net", "hash", "crypto", "tls", "runtime", "debug", "flag", "path",
    "types", "parser",
];

pub struct Member;

pub struct Clues {
    /// The type, the module or the function that was searched.
    pub holder: String,
    /// How many arguments or results the function has.
    pub count: Option<usize>,
}

impl Kind for Member {
    const NAME: &'static str = "member";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F013"];
    const DECLARED_BY: Option<Declarer> = Some(Declarer::Code);
    const IS_IN_SLIM: bool = false;
    type Detail<'a> = Access;
    type Clues<'a> = Clues;

    const SIGNALS: Signals<Self> = &[
        (case::PLACEHOLDER, |c| {
            let is_a_member = c.mention.detail.role == Role::Member;
            c.is_placeholder() || (is_a_member && c.nearest.is_none() && cues::is_generic(&c.mention.name))
        }),
        (case::SAID_GONE, |c| c.is_said_gone()),
        (case::PLANNED, |c| c.is_planned()),
        (case::DENIED, |c| c.is_denied() || framing::is_shown_to_fail(&c.text, &c.mention.name)),
        (case::TO_CREATE, |c| is_to_be_added(c)),
        (veto("declared", "a sample of the page declares it"), is_declared_in_page),
        (weight(10, "closed-scope", "its scope was read whole, and lacks it"), |_| true),
        (cap("namesake-owner", "its owner may be a variable, or another project's"), may_have_other_owner),
        (cap("submodule", "a module that the sample may make up"), |c| {
            let is_module = c.clues.holder.ends_with("__init__.py") && !c.mention.name.starts_with(char::is_uppercase);
            is_module && c.mention.form == Form::Code && c.nearest.is_none() && !is_called(c)
        }),
        (case::EXAMPLE, |c| c.mention.form == Form::Code && c.is_naming_example()),
        (case::PROPOSED, |c| c.is_only_proposed()),
        (case::RECORD, |c| c.is_in_record()),
    ];

    fn statements(page: Page) -> Vec<Mention<Access>> {
        // A skill that a library ships shows that library, by its name.
        let is_by_name =
            |one: &&Mention<Access>| matches!(&one.detail.root, Root::Module(module, _) if is_published_name(module));
        let may_import =
            || page.standpoint.skill_folder.is_some() && !page.standpoint.is_template && may_import_project(page);
        match page.speaks_of_repository() {
            _ if page.file.path.contains("/evals/") => Vec::new(),
            true => kept(page.file, written::mentions).to_vec(),
            false if may_import() => kept(page.file, written::mentions).iter().filter(is_by_name).cloned().collect(),
            false => Vec::new(),
        }
    }

    fn compare(page: Page, mention: &Mention<Access>) -> Answer<Clues> {
        if let Access { root: Root::Module(module, language), role: Role::Module, .. } = &mention.detail {
            let holder = modules::lacking(page.project, language, module).filter(|_| is_published_name(module));
            return holder.map_or(Answer::Agrees, |holder| Answer::absent(None::<&str>, Clues { holder, count: None }));
        }
        match holder_of(page, mention) {
            Ok(holder) => compare_in(page, mention, &holder),
            Err(Miss::Open(reason)) => Answer::Unknown(reason),
            Err(Miss::Absent) => Answer::Unknown("its owner is not there"),
        }
    }

    fn offers(page: Page, mention: &Mention<Access>) -> Vec<Offer> {
        let Ok(holder) = holder_of(page, mention) else { return Vec::new() };
        match mention.detail.role {
            Role::Member | Role::Field => holder.offers(),
            Role::Keyword => callable(page, &holder).map(|function| parameters(&function)).unwrap_or_default(),
            Role::Module | Role::Arguments(_) | Role::Results(_) => Vec::new(),
        }
    }

    fn ask(_: Page, one: &Weighed<Self>, asker: &mut Asker) {
        let Root::Name(owner) = &one.mention.detail.root else { return };
        if is_type_name(owner) {
            asker.about(Topic::Type, owner);
        }
        if !is_type_name(owner) || is_one_word(owner) {
            asker.about(Topic::Name, &one.mention.name).worth = Worth::Never;
        }
    }
}

fn is_one_word(name: &str) -> bool {
    names::split(name).len() == 1
}

fn is_type_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

fn is_published_name(module: &str) -> bool {
    !module.starts_with(['.', '~'])
        && !module.starts_with("@/")
        && !COMMON_PACKAGES.contains(&module.split('/').next().unwrap_or_default())
}

/// A quick test that spares most skills their parsing.
fn may_import_project(Page { project, file, .. }: Page) -> bool {
    let names = project
        .packages()
        .iter()
        .map(|package| package.name().replace('-', if package.fields.has("requires-python") { "_" } else { "-" }));
    let mut all =
        names.chain(modules::go_modules(project).map(|(module, _)| module.to_owned())).filter(|name| !name.is_empty());
    all.any(|name| ["from ", "\"", "'"].iter().any(|lead| long_contains(file.text, &format!("{lead}{name}"))))
}

/// The project's one package of Go's that has this name.
fn go_package(Page { project, .. }: Page, name: &str) -> Vec<String> {
    let folders = project.tree.named(name).filter(|folder| file_name(folder) == name && !GO_LIBRARY.contains(&name));
    let packages = folders.map(|folder| modules::go_package(project, folder));
    let own = packages
        .filter(|files| files.first().is_some_and(|path| !(is_test(path) || is_sample(path) || is_borrowed(path))));
    own.flatten().collect()
}

fn holder_of<'p, 'a>(page: Page<'p, 'a>, mention: &Mention<Access>) -> Lookup<'p, 'a> {
    let (Page { project, file, standpoint }, Access { root, steps, .. }) = (page, &mention.detail);
    let start = match root {
        Root::Name(name) if is_type_name(name) => Holder::of_type(project, name),
        Root::Name(name) if let Some(folder) = modules::python_package(project, name) => {
            Holder::at(project, &Vec::from_iter(modules::python_file(project, folder)))
        }
        Root::Name(name) if mention.name.starts_with(char::is_uppercase) => {
            Holder::at(project, &go_package(page, name))
        }
        Root::Name(_) => Err(Miss::Open("its owner is a variable")),
        Root::Module(module, _) if standpoint.is_manual && !is_published_name(module) => {
            Err(Miss::Open("it may be the reader's own module"))
        }
        Root::Module(module, "py") if module.starts_with('.') => Err(Miss::Open("the sample's own place is not known")),
        Root::Module(module, language) => {
            let folders = [&*standpoint.home, paths::parent(file.path)].into_iter();
            let found = folders
                .map(|folder| modules::resolve(project, language, folder, module))
                .find(|paths| !paths.is_empty());
            Holder::at(project, &found.unwrap_or_default()).and_then(|holder| as_imported(holder, module, file))
        }
    }?;
    // Samples call a variable as they do its package.
    let as_method = match (&start, steps.first()) {
        (Holder::Module(_), Some(Step::Member(name))) => method_named(page, &start, name),
        _ => None,
    };
    match as_method {
        Some(method) => Holder::Items(vec![method]).follow(project, &steps[1..]),
        None => start.follow(project, steps),
    }
}

/// A package of Go's goes by the name that it declares, so a sample that uses its folder's name means another.
fn as_imported<'p, 'a>(holder: Holder<'p, 'a>, import: &str, page: &SurfaceFile) -> Lookup<'p, 'a> {
    let Holder::Module(files) = &holder else { return Ok(holder) };
    let declared = files[0]
        .text
        .lines()
        .find_map(|line| line.strip_prefix("package "))
        .filter(|_| extension(files[0].path) == "go");
    let has_alias = || {
        page.text.match_indices(&format!(" \"{import}\"")).any(|(at, _)| !page.text[..at].ends_with(['t', ' ', '\n']))
    };
    match declared {
        Some(name) if !import.split('/').any(|folder| folder == name.trim()) && !has_alias() => {
            Err(Miss::Open("its package has another name"))
        }
        _ => Ok(holder),
    }
}

/// The one method of this name in a package of Go's that has no such function.
fn method_named<'p, 'a>(
    Page { project, .. }: Page<'p, 'a>,
    package: &Holder<'p, 'a>,
    name: &str,
) -> Option<Declared<'p, 'a>> {
    let Holder::Module(files) = package else { return None };
    if extension(files[0].path) != "go" || package.member(project, name).is_ok() {
        return None;
    }
    let mut methods =
        package.all_members().into_iter().filter(|one| one.item.name == name && one.signature().is_some());
    methods.next().filter(|_| methods.next().is_none())
}

/// The one function that a call of it runs.
fn callable<'p, 'a>(Page { project, .. }: Page<'p, 'a>, holder: &Holder<'p, 'a>) -> Option<Declared<'p, 'a>> {
    let is_function = holder.declarations().iter().all(|one| one.signature().is_some());
    let found = if is_function { holder.clone() } else { holder.constructor(project)? };
    let [only] = found.declarations() else { return None };
    only.signature().is_some().then(|| only.clone())
}

pub fn parameters(function: &Declared) -> Vec<Offer> {
    let all = function.signature().into_iter().flat_map(|signature| &signature.parameters);
    all.map(|(name, span)| Offer { name: name.clone(), place: function.file.at(*span) }).collect()
}

fn compare_in<'p, 'a>(page: Page<'p, 'a>, mention: &Mention<Access>, holder: &Holder<'p, 'a>) -> Answer<Clues> {
    let (name, role) = (&*mention.name, mention.detail.role);
    let absent = |offers: Vec<Offer>| {
        let nearest = names::closest(name, offers.iter().map(|offer| &*offer.name));
        Answer::absent(nearest, Clues { holder: holder.label().to_owned(), count: None })
    };
    if matches!(role, Role::Member | Role::Field) || (role == Role::Keyword && holder.takes_its_fields()) {
        return match holder.member(page.project, name) {
            Ok(_) => Answer::Agrees,
            Err(Miss::Open(reason)) => Answer::Unknown(reason),
            Err(Miss::Absent) if is_added_elsewhere(page, mention) => Answer::Unknown("another file may add it"),
            Err(Miss::Absent) => absent(holder.offers()),
        };
    }
    let Some((function, signature)) =
        callable(page, holder).as_ref().and_then(|one| Some((one.clone(), one.signature()?.clone())))
    else {
        return Answer::Unknown("what is called was not read");
    };
    let differs = |count| {
        Answer::differs(None::<&str>, Clues { holder: holder.label().to_owned(), count: Some(count) }, function.place())
    };
    let Signature { most_arguments, takes_any_keyword, results, .. } = signature;
    match role {
        Role::Keyword if takes_any_keyword || extension(function.file.path) != "py" => {
            Answer::Unknown("it takes any keyword")
        }
        Role::Keyword if parameters(&function).iter().all(|offer| offer.name != name) => absent(parameters(&function)),
        Role::Arguments(given)
            if let Some(most) = most_arguments.filter(|most| is_wrong_count(&function, given, *most)) =>
        {
            differs(most)
        }
        Role::Results(taken) if let Some(results) = results.filter(|results| *results != taken) => differs(results),
        _ => Answer::Agrees,
    }
}

/// Go has no defaults, though one call may give it several arguments. A sample with none at all only names the function.
pub fn is_wrong_count(function: &Declared, given: usize, most: usize) -> bool {
    match extension(function.file.path) {
        "go" => given > most || (1 < given && given < most),
        // A method may be called on its class, with the object first.
        "py" => given > most + usize::from(function.file.text[function.item.span.end()..].starts_with("(self")),
        _ => given > most && !function.file.text.contains("arguments"),
    }
}

/// By an extension, a prototype, or a language that is not parsed.
fn is_added_elsewhere(Page { project, .. }: Page, mention: &Mention<Access>) -> bool {
    let Root::Name(owner) = &mention.detail.root else { return false };
    let marks = [
        format!("{owner}.{}", mention.name),
        format!("{owner}.prototype"),
        format!("(this {owner}"),
        format!("setattr({owner}"),
    ];
    Holder::files_of_type(project, owner)
        .iter()
        .any(|file| marks.iter().any(|mark| file.text.contains(mark)) && has_word(file.text, &mention.name))
}

fn is_called(case: &Case<Member>) -> bool {
    case.page.file.text[case.mention.span.end()..].starts_with('(')
}

fn may_have_other_owner(case: &Case<Member>) -> bool {
    let (Access { root: Root::Name(owner), steps, role }, name) = (&case.mention.detail, &*case.mention.name) else {
        return false;
    };
    let is_in_code = !case.page.project.code().lacks(name);
    match role {
        _ if is_type_name(owner) => {
            let is_tied =
                case.nearest.is_some() || is_moved(case, owner) || (!is_in_code && is_beside_own_member(case, owner));
            cues::is_anothers(&case.text) || (is_one_word(owner) && !is_tied)
        }
        // A library may have a twin for JavaScript.
        _ if extension(&case.clues.holder) == "py" && Style::of(name) == Style::Camel => true,
        // A sample's variables are often called as a package is.
        Role::Member if case.mention.form == Form::Fenced => is_in_code || case.nearest.is_none(),
        // A variable's field, or a library's function, is somewhere in the code.
        Role::Member | Role::Keyword => is_in_code && (steps.is_empty() || !is_called(case)),
        Role::Module | Role::Field | Role::Arguments(_) | Role::Results(_) => false,
    }
}

/// The type's file has the name for something else, or had it before the change.
fn is_moved(case: &Case<Member>, owner: &str) -> bool {
    let name = &*case.mention.name;
    let before = |file: &SurfaceFile| case.page.project.changes()?.text_before(file.path);
    let has_it = |file: &&SurfaceFile| {
        (!is_one_word(name) && has_word(file.text, name)) || before(file).is_some_and(|text| has_word(text, name))
    };
    Holder::files_of_type(case.page.project, owner).iter().any(has_it)
}

/// The page names a real member of that type too.
fn is_beside_own_member(case: &Case<Member>, owner: &str) -> bool {
    kept(case.page.file, written::mentions).iter().any(|one| {
        matches!(&one.detail.root, Root::Name(other) if other == owner)
            && matches!(Member::compare(case.page, one), Answer::Agrees)
    })
}

fn is_to_be_added(case: &Case<Member>) -> bool {
    let is_a_name = matches!(case.mention.detail.role, Role::Member | Role::Module) && case.nearest.is_none();
    is_a_name && (case.is_in_guide_to_add() || (case.mention.form == Form::Code && case.is_to_be_made()))
}

fn is_declared_in_page(case: &Case<Member>) -> bool {
    let text = case.page.file.text;
    let declares = |span: Span| {
        let (head, tail) = (&text[..span.start()], &text[span.end()..]);
        let is_keyword =
            ["def ", "class ", "func ", "function ", "type ", "interface "].iter().any(|word| head.ends_with(word));
        let is_tested =
            tail.starts_with(['"', '\'']) && head.rsplit('\n').next().is_some_and(|line| line.contains("attr("));
        (is_keyword && !case.is_in_manual())
            || is_tested
            || (head.ends_with('.') && tail.starts_with(" = ") && span != case.mention.span)
    };
    case.mention.detail.role == Role::Member && occurrences(text, &case.mention.name).any(declares)
}
