//! The defaults of variables, flags, fields and functions' parameters, and the values of constants.

use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::code::is_variable_name;
use crate::drift::judge::{cap, weight};
use crate::drift::mention::{Form, Mention, kept};
use crate::drift::passage::Passage;
use crate::drift::pipeline::{Kind, Page, Signals, Weighed};
use crate::drift::questions::{Asker, Topic, Worth};
use crate::drift::values::entries::{self, Entry, Role};
use crate::drift::values::literal::{self, Likeness};
use crate::drift::values::{self, Truth, phrases, settings};
use crate::surface::kind::{FileKind, is_sample};
use crate::surface::{Place, SurfaceFile};
use crate::syntax::source::defaults::{Held, Holder, Setting};
use crate::syntax::{Value, source};
use crate::text::occurrences::occurrences;
use crate::text::order::distinct;
use crate::text::paths::{file_name, is_within, parent};
use crate::text::{Str, names, prose};

pub struct StatedDefault;

#[derive(Clone)]
pub struct Said {
    pub value: String,
    /// Where it is said: `Value` and `Aside` give a constant's value, and do not call it a default.
    pub role: Role,
    is_bare: bool,
    /// The names of the setting. For a member, those of the types and functions that may have it.
    sought: Vec<String>,
}

impl Said {
    pub fn is_default(&self) -> bool {
        !matches!(self.role, Role::Value | Role::Aside)
    }
}

fn is_member(name: &str) -> bool {
    !name.starts_with('-') && name.contains(char::is_lowercase)
}

impl Kind for StatedDefault {
    const NAME: &'static str = "default";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F023"];
    const IS_IN: fn(FileKind) -> bool = |kind| kind.is_markdown() || kind == FileKind::ServerJson;
    const IS_IN_SLIM: bool = false;
    const IS_OF_VALUES: bool = true;
    type Detail<'a> = Said;
    type Clues<'a> = Truth;

    const SIGNALS: Signals<Self> = &[
        (values::OF_ANOTHER_TIME, |c| c.is_of_another_time()),
        (case::ELSEWHERE, |c| c.is_elsewhere()),
        (values::WAS_TRUE, |c| c.is_outlived),
        (weight(5, "differs", "the code has another value"), |c| c.mention.detail.role != Role::Unnamed),
        (weight(5, "plainly-said", "the text gives it as the value, and does not only describe it"), |c| {
            c.mention.detail.role != Role::Unnamed && !c.mention.detail.is_bare
        }),
        (values::AMONG_TRUE, |c| c.is_among_true()),
        (weight(5, "column", "its column is one of defaults, by its other cells"), |c| {
            c.mention.detail.role == Role::Unnamed
                && c.is_among_true()
                && c.neighbours.series.own > 2 * c.neighbours.series.untraced
        }),
        (cap("other-program", "a short name, which another program may have too"), may_be_anothers),
        (cap("example", "given as an example"), |c| {
            !c.mention.detail.is_default()
                && (c.is_example() || c.text.before.has(&["set", "setting", "if", "when", "change"]))
        }),
    ];

    fn statements(page: Page) -> Vec<Mention<Said>> {
        let is_read = page.speaks_of_repository()
            || page.standpoint.skill_folder.is_some()
            || page.file.kind == FileKind::ServerJson;
        if is_read { kept(page.file, mentions).to_vec() } else { Vec::new() }
    }

    fn compare(page: Page, mention: &Mention<Said>) -> Answer<Truth> {
        let (project, said) = (page.project, &mention.detail);
        let own_folder = page.standpoint.own_folder();
        let is_meant = |path: &&str| {
            is_within(path, own_folder)
                && (!is_sample(path)
                    || is_within(path, parent(page.file.path)) && is_sample(page.file.path) && !path.starts_with("doc"))
        };
        let paths = distinct(said.sought.iter().flat_map(|name| project.code().holders_of(name)).filter(is_meant));
        let loaded: Vec<_> = paths.into_iter().map(|path| project.other(path)).collect();
        let Some(files) = loaded.into_iter().collect::<Option<Vec<_>>>() else {
            return Answer::Unknown("a file that has the name was not read");
        };
        let (scripts, mut files): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| settings::may_override(file.path));
        // A script or a benchmark has settings of its own, under the same names.
        files.retain(|file| {
            !is_auxiliary(file.path)
                || is_within(page.file.path, parent(file.path))
                || !own_folder.is_empty()
                || page.file.text.contains(file_name(file.path))
        });
        // A package's own page speaks of that package.
        let home = &page.standpoint.home;
        if files.iter().any(|file| is_within(file.path, home)) {
            files.retain(|file| is_within(file.path, home));
        }
        let mut found: Vec<(&SurfaceFile, Setting)> = Vec::new();
        for file in files {
            found.extend(settings::of(file).iter().filter(|one| is_about(mention, one)).map(|one| (file, one.clone())));
        }
        // A constant is often named for the variable that it is read from.
        if found.iter().any(|(_, one)| one.holder == Holder::Variable) {
            found.retain(|(_, one)| one.holder != Holder::Constant && said.is_default());
        }
        let is_set_so = |line: &str| {
            line.contains(&said.value) && said.sought.iter().any(|name| occurrences(line, name).next().is_some())
        };
        match settings::answer(
            &said.value,
            found.iter().map(|(file, one)| settings::value_of(project, file, &one.value)),
        ) {
            Answer::Differs(..) if scripts.iter().flat_map(|file| file.text.lines()).any(is_set_so) => Answer::Agrees,
            answer => answer,
        }
    }

    fn ask(page: Page, one: &Weighed<Self>, asker: &mut Asker) {
        one.mention.detail.sought.iter().for_each(|name| asker.about(Topic::Setting, name).worth = Worth::Never);
        if let Answer::Differs(_, truth) = one.answer {
            asker.about(Topic::Earlier, page.project.files[truth.file].path);
        }
    }

    fn was_true(Page { project, .. }: Page, mention: &Mention<Said>, truth: Place) -> bool {
        let path = project.files[truth.file].path;
        let agrees = |one: &Setting| matches!(&one.value, Held::Known(value, _) if literal::compare(&mention.detail.value, value) == Likeness::Same);
        let earlier = project.text_when_written(mention.place(), path).map(|text| source::settings_of(path, text));
        earlier.iter().flatten().any(|one| is_about(mention, one) && agrees(one))
    }

    fn passage<'p, 'a>(page: Page<'p, 'a>, mention: &Mention<Said>) -> Passage<'p> {
        Passage::in_file(page.file, mention.block, mention.span, mention.span)
    }
}

fn is_auxiliary(path: &str) -> bool {
    parent(path).split('/').any(|folder| {
        matches!(folder, "scripts" | "script" | "hack" | "bench" | "benches" | "benchmark" | "benchmarks")
    })
}

fn is_about(Mention { name, detail: said, .. }: &Mention<Said>, setting: &Setting) -> bool {
    match &setting.holder {
        Holder::Member(owner) => setting.name == *name && said.is_default() && said.sought.contains(owner),
        Holder::Flag => said.is_default() && said.sought.contains(&setting.name),
        Holder::Variable => said.sought.contains(&setting.name),
        // Its value is its variable's name.
        Holder::Constant if matches!(&setting.value, Held::Known(value, _) if value.ends_with(name)) => false,
        Holder::Constant => setting.name == *name && (!is_member(name) || !said.is_default()),
        Holder::Fallback => false,
    }
}

/// Any program has a `--port`. It is this one's if the page has others of its settings right, or is the project's own.
fn may_be_anothers(case: &Case<StatedDefault>) -> bool {
    let is_short = names::split(&case.mention.name).len() == 1 && !is_member(&case.mention.name);
    let is_front_page = parent(case.page.file.path).is_empty()
        || !case.page.file.kind.is_markdown()
        || !case.page.speaks_of_repository();
    is_short && !case.is_outlived && !is_front_page && case.neighbours.page.own == 0
}

fn mentions(file: &SurfaceFile) -> Vec<Mention<Said>> {
    if let Some(root) = file.root() {
        return in_manifest(file, root);
    }
    let mut found = Vec::new();
    for entry in entries::of(file).iter() {
        let name = entry.names[0].slice(file.text);
        for (value, part) in entry.defaults(file.text) {
            let mut said =
                Said { value: value.text.to_owned(), role: part.role, is_bare: value.is_bare, sought: Vec::new() };
            said.sought = sought(file, entry, &said);
            if !said.sought.is_empty() && !value.text.is_empty() {
                found.push(Mention {
                    block: part.block,
                    ..Mention::new(file.place_of(value.text), name, Form::Code, said)
                });
            }
        }
    }
    found
}

/// The names whose files would have the value. None if the entry is too unlike a setting's.
fn sought(file: &SurfaceFile, entry: &Entry, said: &Said) -> Vec<String> {
    let name = entry.names[0].slice(file.text);
    let is_called_default = matches!(said.role, Role::Default | Role::Text);
    // Go and Kotlin spell a constant as they do a field, and a string for one of those is as often an example.
    let is_number = literal::number(&said.value).is_some();
    let is_setting = match is_member(name) {
        true if is_called_default => return owners(file, entry),
        true => !said.is_default() && is_number && names::split(name).len() > 1 && !name.contains(['_', '-']),
        false => {
            is_called_default
                || (!said.is_bare && (is_variable_name(name) || said.role == Role::Unnamed && name.starts_with("--")))
        }
    };
    let names = entry.names.iter().map(|name| name.slice(file.text)).filter(|name| is_setting && name.len() > 2);
    names.map(str::to_owned).collect()
}

/// The types and the functions that an entry's heading, parent item or introduction names.
fn owners(file: &SurfaceFile, entry: &Entry) -> Vec<String> {
    let blocks = &file.document().blocks;
    let Some(block) = entry.block.map(|id| &blocks[id]) else { return Vec::new() };
    let parent = block.parent.filter(|_| file.document().header_of(block).is_none());
    let outer = block.heading.and_then(|heading| blocks[heading].heading);
    let titles = [parent, block.intro, block.heading, outer]
        .into_iter()
        .flatten()
        .map(|id| prose::opening(blocks[id].span.slice(file.text)));
    let named = |title| {
        names::compound_words(title)
            .filter(|word| !word.contains('-') && word.contains(char::is_lowercase))
            .map(str::to_owned)
            .take(2)
            .collect::<Vec<_>>()
    };
    titles.map(named).find(|names| !names.is_empty()).unwrap_or_default()
}

/// The variables of server.json, each with a default of its own or in its description.
fn in_manifest(file: &SurfaceFile, root: &Value) -> Vec<Mention<Said>> {
    let mut found = Vec::new();
    for variable in root.items_of("packages").iter().flat_map(|package| package.items_of("environmentVariables")) {
        let Some(name) = variable.str_of("name") else { continue };
        let mut add = |string: Str, value: &str, is_bare| {
            let said = Said { value: value.to_owned(), role: Role::Default, is_bare, sought: vec![name.to_owned()] };
            found.push(Mention::new(file.at(string.locate(value, file.text)), name, Form::Listed, said));
        };
        variable.string_of("default").into_iter().for_each(|default| add(default, default.text, false));
        if let Some(description) = variable.string_of("description") {
            phrases::default_in(description.text, name)
                .into_iter()
                .for_each(|value| add(description, value.text, value.is_bare));
        }
    }
    found
}
