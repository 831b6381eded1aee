//! Looks for names in the project's code, each once for as long as the code stays as it is.

use rustc_hash::FxHashSet;

use super::Run;
use crate::api::{Code, CodeNotes, SettingHolder};
use crate::drift::code::{Holders, Search, SettingHolders, is_code};
use crate::text::order::distinct;

/// A larger file is data.
pub const MAX_CODE_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct Sought {
    pub names: Vec<String>,
    pub tools: Vec<String>,
    pub types: Vec<String>,
    pub parsers: Vec<String>,
    pub settings: Vec<String>,
    /// Those of the names that a change has just taken away.
    pub removed: Vec<String>,
}

#[derive(Default)]
pub struct Searched {
    names: FxHashSet<String>,
    tools: FxHashSet<String>,
    settings: Vec<String>,
    found: Code,
    /// The files that declare a type, a command line or a setting that was sought.
    pub holders: Vec<String>,
    /// The files that could not be read, and may have any name.
    pub skipped: FxHashSet<String>,
}

fn lists(code: &mut Code) -> [&mut Vec<String>; 8] {
    let Code { absent, respelt, variables, types, parsers, tools, quoted, tabled, settings: _ } = code;
    [absent, respelt, variables, types, parsers, tools, quoted, tabled]
}

impl Searched {
    pub fn knows(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Forgets all if the edit may change an answer, and says so. Most edits neither add nor remove a name of the docs.
    pub fn note_edit(&mut self, path: &str, before: Option<&[u8]>, now: &[u8]) -> bool {
        if !is_code(path) {
            return false;
        }
        let [names, tools] = [&self.names, &self.tools].map(|all| all.iter().cloned().collect::<Vec<_>>());
        let holders = Holders::new(&self.found.types, &self.found.parsers);
        let settings = SettingHolders::new(&self.settings);
        let found_in = |bytes| {
            let mut search = Search::new(&names, &tools, &[]);
            search.read(path, bytes);
            (search.finish(), holders.has(path, bytes), settings.of(path, bytes))
        };
        let differs = before.is_none_or(|before| found_in(before) != found_in(now));
        if differs {
            *self = Self::default();
        }
        differs
    }

    /// What is known of these names alone.
    fn about(&self, sought: &Sought) -> Code {
        let names: FxHashSet<&String> = sought.names.iter().chain(&sought.tools).collect();
        let tools: FxHashSet<&String> = sought.tools.iter().collect();
        let mut code = self.found.clone();
        let [absent, respelt, _, _, _, of_tools @ ..] = lists(&mut code);
        [absent, respelt].into_iter().for_each(|list| list.retain(|name| names.contains(name)));
        of_tools.into_iter().for_each(|list| list.retain(|name| tools.contains(name)));
        code
    }
}

fn merge(code: &mut Code, mut more: Code) {
    code.settings = distinct(code.settings.drain(..).chain(more.settings.drain(..)));
    for (list, more) in lists(code).into_iter().zip(lists(&mut more)) {
        *list = distinct(list.drain(..).chain(more.drain(..)));
    }
}

pub fn notes_of(code: &Code, sought: &Sought) -> CodeNotes {
    let Code { absent, respelt, variables, tools, quoted, .. } = code.clone();
    let present =
        distinct(sought.names.iter().chain(&sought.tools).filter(|name| absent.binary_search(name).is_err()).cloned());
    CodeNotes { present, respelt, variables, tools, quoted }
}

impl Run {
    pub(super) async fn search(&self, sought: &Sought) -> Code {
        if self.plan.is_code_given {
            return self.options().code.clone().unwrap_or_default();
        }
        if self.plan.hides_code {
            return Code { tools: sought.tools.clone(), ..Code::default() };
        }
        let new = |all: &[String], is_known: &dyn Fn(&Searched, &String) -> bool| {
            all.iter().filter(|name| !is_known(&self.code.borrow(), name)).cloned().collect::<Vec<_>>()
        };
        let names = new(&sought.names, &|so_far, name| so_far.names.contains(name));
        let tools = new(&sought.tools, &|so_far, name| so_far.tools.contains(name));
        let types = new(&sought.types, &|so_far, name| so_far.found.types.binary_search(name).is_ok());
        let parsers = new(&sought.parsers, &|so_far, extension| so_far.found.parsers.contains(extension));
        let settings = new(&sought.settings, &|so_far, name| so_far.settings.contains(name));
        let (holders, setting_holders) = (Holders::new(&types, &parsers), SettingHolders::new(&settings));
        let mut search = Search::new(&names, &tools, &sought.removed);
        if self.plan.takes_notes {
            search = search.with_all_variables();
        }
        let is_wanted = |path: &&str| {
            (!search.is_done() && is_code(path)) || holders.may_have(path) || setting_holders.may_have(path)
        };
        let paths: Vec<&str> = self.listing.paths().filter(is_wanted).collect();
        let (mut skipped, mut holding, mut setting) = (Vec::new(), Vec::new(), Vec::new());
        let read = |index: usize, piece: Option<Vec<u8>>| {
            let path = paths[index];
            match piece {
                Some(bytes) => {
                    search.read(path, &bytes);
                    let holder = |name: &str| SettingHolder { name: name.to_owned(), path: path.to_owned() };
                    setting.extend(setting_holders.of(path, &bytes).into_iter().map(holder));
                    holding.extend(holders.has(path, &bytes).then(|| path.to_owned()));
                }
                None => skipped.push(path.to_owned()),
            }
            !search.is_done() || !holders.is_idle() || !settings.is_empty()
        };
        self.host.read(&paths, MAX_CODE_BYTES, false, read).await;

        let searched = &mut *self.code.borrow_mut();
        holding.extend(setting.iter().map(|holder| holder.path.clone()));
        merge(&mut searched.found, Code { types, parsers, settings: setting, ..search.finish() });
        searched.settings.extend(settings);
        searched.holders.extend(holding);
        searched.skipped.extend(skipped);
        searched.names.extend(names.into_iter().chain(tools.clone()));
        searched.tools.extend(tools);
        let Some(CodeNotes { present, respelt, variables, tools, quoted }) = self.plan.notes.clone() else {
            return searched.about(sought);
        };
        let mut code = searched.about(sought);
        merge(&mut code, Code { respelt, variables, tools, quoted, ..Code::default() });
        let present: FxHashSet<String> = present.into_iter().collect();
        code.absent.retain(|name| !present.contains(name));
        code.respelt.retain(|name| code.absent.binary_search(name).is_ok());
        code
    }
}
