//! Compares a project's tools with those that it had, or a running server's with its snapshot.

use rustc_hash::FxHashMap;

use super::finding::masked;
use crate::api::{
    BeforeAndAfter, Bump, Change, ChangedTool, Options, ToolChange, ToolChangeKind, ToolChanges, ToolStatus,
};
use crate::surface::catalogue::{Catalogue, Shape};
use crate::surface::difference::{self, Difference, is_reworded};
use crate::surface::file::File;
use crate::surface::renames::pair_tools;
use crate::surface::tool::Tool;
use crate::surface::{Surface, change, with_surface};
use crate::text::names::identifiers;
use crate::text::order::{distinct, sort_by_key};
use crate::text::phrase::code;
use crate::text::sanitize::sanitize;

/// With `until`, the later side is the base of that change, and not the files as they are.
pub fn compare_tools(files: &[File], options: &Options, until: Option<&Change>) -> Result<ToolChanges, String> {
    let Some(change) = &options.change else {
        return with_surface(files, options, |now| match now.catalogues.iter().any(|one| one.is_replaced) {
            true => Ok(compare("the snapshot", &Side::of(now, |one| one.is_replaced), &Side::current(now))),
            false => {
                Err("there is nothing to compare with: give the option `change`, or a server and its snapshot"
                    .to_owned())
            }
        })?;
    };
    change::with_base(files, options, change, |now, before| match until {
        Some(until) => change::with_base(files, options, until, |_, after| between(&change.since, before, after))?,
        None => between(&change.since, before, now),
    })?
}

fn between(since: &str, before: &Surface, after: &Surface) -> Result<ToolChanges, String> {
    let is_live = |one: &Catalogue| after.files.get(one.place.file).is_some_and(|file| file.is_virtual);
    if !after.catalogues.iter().any(|one| one.is_served && is_live(one)) {
        let [old, new] = [Side::current(before), Side::current(after)];
        let is_saved = |one: &Catalogue| one.is_snapshot && !one.is_from_source && one.used_in.is_none();
        let (saved, saved_now) = (Side::of(before, is_saved), Side::of(after, is_saved));
        // What a server said is better than source that was read in part.
        let is_whole = old.gaps.is_empty() && new.gaps.is_empty();
        let is_better = !is_whole && !saved.tools.is_empty() && !saved_now.tools.is_empty();
        return Ok(if is_better { compare(since, &saved, &saved_now) } else { compare(since, &old, &new) });
    }
    let new = Side::of(after, |one| one.is_served && is_live(one));
    let choices: [&dyn Fn(&Catalogue) -> bool; 2] =
        [&|one| one.is_snapshot && one.is_replaced, &|one| one.shape == Shape::Source && !one.is_aside];
    let old = choices.into_iter().map(|is_meant| Side::of(before, is_meant)).find(|side| !side.tools.is_empty());
    let old = old.ok_or_else(|| format!("{since} has no snapshot of the server, and no source that defines tools"))?;
    Ok(compare(since, &old, &new))
}

struct Side<'a> {
    catalogues: Vec<&'a Catalogue<'a>>,
    /// Each with its server.
    tools: Vec<(&'a str, Tool<'a>)>,
    gaps: Vec<String>,
    sources: Vec<&'a str>,
}

impl<'a> Side<'a> {
    fn of(surface: &'a Surface, is_meant: impl Fn(&Catalogue) -> bool) -> Self {
        let catalogues: Vec<_> = surface.catalogues.iter().filter(|one| is_meant(one)).collect();
        let all = catalogues.iter().flat_map(|one| one.tools.iter().map(|tool| (one.name, *tool)));
        let mut tools: Vec<_> = all.filter(|(_, tool)| tool.name.is_some()).collect();
        // A server may define a tool twice, as for two transports.
        sort_by_key(&mut tools, |(server, tool)| (*server, tool.name()));
        tools.dedup_by_key(|(server, tool)| (*server, tool.name()));
        let gaps = catalogues.iter().flat_map(|one| &one.gaps);
        let gaps =
            gaps.map(|(place, reason)| sanitize(&format!("{}: {reason}", surface.files[place.file].path))).collect();
        let sources = surface.files.iter().filter(|file| file.scan().is_some()).map(|file| file.text).collect();
        Self { catalogues, tools, gaps, sources }
    }

    /// The project's own servers; or else those that it uses; or else the lists that it has.
    fn current(surface: &'a Surface) -> Self {
        let choices: [&dyn Fn(&Catalogue) -> bool; 2] =
            [&|one| one.is_served && !one.is_aside && one.used_in.is_none(), &|one| one.is_served && !one.is_aside];
        let served =
            choices.into_iter().map(|is_meant| Self::of(surface, is_meant)).find(|side| !side.catalogues.is_empty());
        served.unwrap_or_else(|| Self::of(surface, |one| one.shape == Shape::Definitions && one.is_linted()))
    }

    /// Whether a tool that was not found may be there all the same.
    fn may_hide(&self, name: &str) -> bool {
        let has_name =
            || self.sources.iter().any(|text| text.contains(name) && identifiers(text).any(|word| word == name));
        let mut partial = self.catalogues.iter().filter(|one| !one.is_complete());
        partial.any(|one| one.shape != Shape::Source || has_name())
    }

    fn tokens(&self) -> u32 {
        self.tools.iter().map(|(_, tool)| tool.tokens() as u32).sum()
    }
}

/// For each old tool, the index of the new one that it is: by its server and name, by its name, or by its looks.
fn pair<'a>(old: &[(&'a str, Tool<'a>)], new: &[(&'a str, Tool<'a>)]) -> Vec<Option<usize>> {
    let (mut pairs, mut is_taken) = (vec![None; old.len()], vec![false; new.len()]);
    for has_server in [true, false] {
        let key = |(server, tool): &(&'a str, Tool<'a>)| (has_server.then_some(*server), tool.name());
        let mut free: FxHashMap<_, usize> =
            new.iter().enumerate().filter(|(at, _)| !is_taken[*at]).map(|(at, one)| (key(one), at)).collect();
        for (one, pair) in old.iter().zip(&mut pairs).filter(|(_, pair)| pair.is_none()) {
            *pair = free.remove(&key(one)).inspect(|at| is_taken[*at] = true);
        }
    }
    let gone: Vec<usize> = (0..old.len()).filter(|at| pairs[*at].is_none()).collect();
    let added: Vec<usize> = (0..new.len()).filter(|at| !is_taken[*at]).collect();
    let tools =
        |all: &[(&'a str, Tool<'a>)], indexes: &[usize]| indexes.iter().map(|at| all[*at].1).collect::<Vec<_>>();
    for (from, to) in gone.iter().zip(pair_tools(&tools(old, &gone), &tools(new, &added))) {
        pairs[*from] = to.map(|at| added[at]);
    }
    pairs
}

fn of_parameter(Difference { parameter, kind, what, is_breaking, successor, guess, .. }: Difference) -> ToolChange {
    let what = successor.or(guess).map_or(what, |name| format!("is now {}", code(name)));
    let message = sanitize(&format!("{} {what}.", code(&parameter)));
    ToolChange { kind, parameter: Some(masked(parameter)), breaking: is_breaking, message }
}

fn changes<'a>(old: &Tool<'a>, new: &Tool<'a>) -> Vec<ToolChange> {
    let own = |kind, message: String| ToolChange { kind, parameter: None, breaking: false, message };
    let mut all: Vec<ToolChange> = difference::between(old, new).into_iter().map(of_parameter).collect();
    if old.value.is_object()
        && new.value.is_object()
        && is_reworded(old.value.get("description"), new.value.get("description"))
    {
        all.push(own(ToolChangeKind::Description, "It has a new description.".to_owned()));
    }
    for key in ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"] {
        let [before, now] = [old, new].map(|tool| tool.value.get("annotations")?.get(key)?.as_bool());
        let is_read = !old.value.get("annotations").is_some_and(|hints| hints.is_open());
        all.extend(
            now.filter(|_| is_read && before != now)
                .map(|now| own(ToolChangeKind::Annotations, format!("Its `{key}` is now {now}."))),
        );
    }
    sort_by_key(&mut all, |change| !change.breaking);
    all
}

fn bump_of(tool: &ChangedTool) -> Bump {
    let is_wording =
        |change: &ToolChange| matches!(change.kind, ToolChangeKind::Description | ToolChangeKind::Annotations);
    match tool.status {
        _ if tool.breaking => Bump::Major,
        ToolStatus::Unread => Bump::None,
        ToolStatus::Changed if tool.changes.iter().all(is_wording) => Bump::Patch,
        _ => Bump::Minor,
    }
}

fn compare<'a>(since: &str, old: &Side<'a>, new: &Side<'a>) -> ToolChanges {
    let pairs = pair(&old.tools, &new.tools);
    let kept = distinct(pairs.iter().flatten().copied());
    let added =
        (0..new.tools.len()).filter(|at| kept.binary_search(at).is_err()).map(|at| (None, Some(&new.tools[at])));
    let both = old.tools.iter().zip(&pairs).map(|(one, to)| (Some(one), to.map(|at| &new.tools[at]))).chain(added);
    type OfServer<'s, 'a> = Option<&'s (&'s str, Tool<'a>)>;
    let describe = |(before, now): (OfServer<'_, 'a>, OfServer<'_, 'a>)| {
        let ((server, tool), former) = (now.or(before)?, before.map(|(_, tool)| tool));
        let changes = former.zip(now).map_or_else(Vec::new, |(former, _)| changes(former, tool));
        let status = match former {
            None => ToolStatus::Added,
            Some(_) if now.is_none() && new.may_hide(tool.name()) => ToolStatus::Unread,
            Some(_) if now.is_none() => ToolStatus::Removed,
            Some(former) if former.name() != tool.name() => ToolStatus::Renamed,
            Some(_) => Some(ToolStatus::Changed).filter(|_| !changes.is_empty())?,
        };
        let tokens = |side: Option<&(&str, Tool)>| side.map_or(0, |(_, tool)| tool.tokens() as u32);
        Some(ChangedTool {
            name: masked(tool.name().to_owned()),
            server: masked((*server).to_owned()),
            status,
            from: former.filter(|_| status == ToolStatus::Renamed).map(|former| masked(former.name().to_owned())),
            description: tool.description().map(|text| masked(text.text.to_owned())),
            breaking: matches!(status, ToolStatus::Removed | ToolStatus::Renamed)
                || changes.iter().any(|one| one.breaking),
            tokens: BeforeAndAfter { before: tokens(before), after: tokens(now) },
            changes,
        })
    };
    let mut tools: Vec<ChangedTool> = both.filter_map(describe).collect();
    sort_by_key(&mut tools, |tool| (tool.server.clone(), tool.name.clone()));
    ToolChanges {
        version: 1,
        since: sanitize(since),
        bump: tools.iter().map(bump_of).max().unwrap_or(Bump::None),
        tools,
        count: BeforeAndAfter { before: old.tools.len() as u32, after: new.tools.len() as u32 },
        tokens: BeforeAndAfter { before: old.tokens(), after: new.tokens() },
        gaps: distinct(old.gaps.iter().chain(&new.gaps).cloned()),
    }
}
