//! Finds the code that gives a stated setting its value.

use super::written::{Said, is_member};
use crate::drift::answer::Answer;
use crate::drift::mention::Mention;
use crate::drift::pipeline::Page;
use crate::drift::values::{Truth, settings};
use crate::surface::SurfaceFile;
use crate::surface::kind::is_sample;
use crate::syntax::source::defaults::{Held, Holder, Setting};
use crate::text::order::distinct;
use crate::text::paths::{file_name, is_within, parent};
use crate::text::{Span, names};

pub fn compare(page: Page, mention: &Mention<Said>) -> Answer<Truth> {
    let (project, said) = (page.project, &mention.detail);
    let loaded: Vec<_> = holders(page, said).into_iter().map(|path| project.other(path)).collect();
    let Some(files) = loaded.into_iter().collect::<Option<Vec<_>>>() else {
        return Answer::Unknown("a file that has the name was not read");
    };
    let (mut found, mut silent): (Vec<(&SurfaceFile, Setting)>, Vec<&SurfaceFile>) = Default::default();
    for file in files {
        let so_far = found.len();
        found.extend(settings::of(file).iter().filter(|one| is_about(mention, one)).map(|one| (file, one.clone())));
        silent.extend((found.len() == so_far).then_some(file));
    }
    // A constant is often named for the variable that it is read from.
    if found.iter().any(|(_, one)| one.holder == Holder::Variable) {
        found.retain(|(_, one)| one.holder != Holder::Constant && said.is_default());
    }
    match settings::answer(&said.value, found.iter().map(|(file, one)| settings::value_of(project, file, &one.value))) {
        Answer::Differs(..) if silent.iter().any(|file| may_give_it(file, mention)) => {
            Answer::Unknown("another file may give it that value")
        }
        answer => answer,
    }
}

/// The paths of the files that have the name, and that the page may speak of.
fn holders<'a>(Page { project, file, standpoint }: Page<'_, 'a>, said: &Said) -> Vec<&'a str> {
    let own_folder = standpoint.own_folder();
    // An example, a script or a benchmark has settings of its own, under the same names.
    let is_aside = |path: &str| is_sample(path) || (own_folder.is_empty() && is_auxiliary(path));
    let is_spoken_of = |path: &str| {
        (is_aside(file.path) && !path.starts_with("doc") && is_within(path, parent(file.path)))
            || file.text.contains(path)
            || (is_auxiliary(path) && file.text.contains(file_name(path)))
    };
    let all = said.sought.iter().flat_map(|name| project.code().holders_of(name));
    let mut paths = distinct(all.filter(|path| is_within(path, own_folder) && (!is_aside(path) || is_spoken_of(path))));
    // A package's own page speaks of that package.
    if paths.iter().any(|path| is_within(path, &standpoint.home) && !settings::may_override(path)) {
        paths.retain(|path| is_within(path, &standpoint.home) || settings::may_override(path));
    }
    paths
}

/// A file whose way of giving a default was not read, such as a Dockerfile, sets something of that name to the stated value.
fn may_give_it(file: &SurfaceFile, mention: &Mention<Said>) -> bool {
    let (value, word) = (&mention.detail.value, names::lower_words(&mention.name).pop().unwrap_or_default());
    let is_assigned = |span: Span| {
        let head = file.text[..span.start()].trim_end_matches(['"', '\'', ' ', '-']);
        let target = head.strip_suffix(['=', ':']).map(|target| target.trim_end_matches([' ', ':']));
        target.is_some_and(|target| {
            names::lower_words(&target[target.ceil_char_boundary(target.len().saturating_sub(20))..]).last()
                == Some(&word)
        })
    };
    // Code sets a switch both ways.
    let is_telling = settings::may_override(file.path) || !matches!(&**value, "true" | "false");
    is_telling
        && !is_member(&mention.name)
        && file.text.match_indices(value).any(|(at, _)| is_assigned(Span::new(at, at + value.len())))
}

fn is_auxiliary(path: &str) -> bool {
    parent(path).split('/').any(|folder| {
        matches!(folder, "scripts" | "script" | "hack" | "bench" | "benches" | "benchmark" | "benchmarks")
    })
}

pub fn is_about(Mention { name, detail: said, .. }: &Mention<Said>, setting: &Setting) -> bool {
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
