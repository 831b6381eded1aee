//! Joins what the files of one language say of command lines.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::drift::pipeline::Offer;
use crate::surface::{FileId, Place, SurfaceFile};
use crate::syntax::source::cli::{CommandLine, Edit, Handle, Slot, Takes, Trait, Word};
use crate::syntax::source::command_line_of;
use crate::text::paths::{self, file_name, parent};

pub type CommandId = usize;

#[derive(Default, Clone)]
pub struct Command {
    pub place: Option<Place>,
    pub names: Vec<Offer>,
    pub flags: Vec<(Vec<Offer>, Takes)>,
    /// Each with the words that it may be, if those are listed.
    pub operands: Vec<(Vec<Offer>, Takes)>,
    pub subcommands: Vec<CommandId>,
    traits: Vec<Trait>,
    /// It is a subcommand, or a part of another command.
    pub is_held: bool,
}

impl Command {
    pub fn is(&self, with: Trait) -> bool {
        self.traits.contains(&with)
    }

    /// But for its names.
    pub fn take_in(&mut self, other: &Self) {
        self.flags.extend_from_slice(&other.flags);
        self.operands.extend_from_slice(&other.operands);
        self.subcommands.extend_from_slice(&other.subcommands);
        self.traits.extend(other.traits.iter().filter(|one| !matches!(one, Trait::AnyName | Trait::IsDefault)));
    }
}

pub struct Linked {
    pub commands: Vec<Command>,
    /// For each file, what it gives to commands that could not be found. That counts for all.
    pub loose: Vec<(FileId, Command)>,
    /// The files that could not be parsed.
    pub unread: Vec<FileId>,
}

struct Read(Option<Rc<CommandLine>>);

pub fn read(file: &SurfaceFile) -> Option<Rc<CommandLine>> {
    file.reading.kept.get(|| Read(command_line_of(file.path, file.text).map(Rc::new))).0.clone()
}

struct Part<'p> {
    path: &'p str,
    line: Rc<CommandLine>,
    /// The id of its first command.
    first: CommandId,
}

/// The commands that a handle may stand for.
#[derive(Default)]
struct Found {
    commands: Vec<CommandId>,
    /// It may stand for others too.
    is_partial: bool,
}

struct Resolver<'r> {
    parts: &'r [Part<'r>],
    flows: FxHashMap<&'r Slot, Vec<(usize, &'r Handle)>>,
}

impl<'r> Resolver<'r> {
    fn resolve(&self, part: usize, handle: &'r Handle) -> Found {
        /// A name such as `cmd` may stand for too much to follow.
        const MAX_STEPS: usize = 2000;
        let (mut found, mut open, mut seen) = (Found::default(), vec![(part, handle)], FxHashSet::default());
        while let Some((part, handle)) = open.pop() {
            match handle {
                _ if seen.len() > MAX_STEPS => return Found { is_partial: true, ..found },
                Handle::Command(index) => found.commands.push(self.parts[part].first + index),
                Handle::Slot(slot, origin) if seen.insert((part, slot, origin)) => {
                    let (sources, is_whole) = self.sources(part, slot, origin.as_deref());
                    found.is_partial |= !is_whole;
                    open.extend(sources);
                }
                Handle::Slot(..) => {}
                Handle::Unknown => found.is_partial = true,
            }
        }
        found.commands.sort_unstable();
        found.commands.dedup();
        Found { is_partial: found.is_partial || found.commands.is_empty(), ..found }
    }

    /// What is put into a slot, in the files that it most likely is of, and whether that is surely all.
    fn sources(&self, part: usize, slot: &Slot, origin: Option<&str>) -> (Vec<(usize, &'r Handle)>, bool) {
        let all = self.flows.get(slot).map_or(&[][..], Vec::as_slice);
        let path = |part: usize| self.parts[part].path;
        let those = |is_meant: &dyn Fn(usize) -> bool| {
            Some(all.iter().copied().filter(|(other, _)| is_meant(*other)).collect::<Vec<_>>())
                .filter(|some| !some.is_empty())
        };
        let is_in =
            |other: usize, module| paths::stem(path(other)) == module || file_name(parent(path(other))) == module;
        match (slot, origin) {
            (Slot::Parameter(function, _), _) if function.is_empty() => {
                (those(&|other| other == part).unwrap_or_default(), true)
            }
            // A parameter is given either by its position or by its name.
            (Slot::Parameter(..) | Slot::Shared(_), _) => (all.to_vec(), true),
            (_, Some(module)) if let Some(own) = those(&|other| is_in(other, module)) => (own, true),
            // It may be a field of an object.
            (Slot::Variable(_), Some(_)) => (all.to_vec(), false),
            (_, Some(_)) => (all.to_vec(), !all.is_empty()),
            (_, None) => {
                let near = those(&|other| other == part).or_else(|| {
                    those(&|other| path(part).ends_with(".go") && parent(path(other)) == parent(path(part)))
                });
                (near.unwrap_or(all.to_vec()), !all.is_empty())
            }
        }
    }
}

pub fn link(files: &[&SurfaceFile]) -> Linked {
    let mut linked = Linked { commands: Vec::new(), loose: Vec::new(), unread: Vec::new() };
    let (mut parts, mut read_files) = (Vec::new(), Vec::new());
    for &file in files {
        let Some(line) = read(file) else {
            linked.unread.push(file.id);
            continue;
        };
        let first = linked.commands.len();
        linked
            .commands
            .extend(line.commands.iter().map(|span| Command { place: Some(file.at(*span)), ..Command::default() }));
        parts.push(Part { path: file.path, line, first });
        read_files.push(file);
    }
    let mut resolver = Resolver { parts: &parts, flows: FxHashMap::default() };
    for (index, part) in parts.iter().enumerate() {
        part.line.flows.iter().for_each(|(slot, handle)| resolver.flows.entry(slot).or_default().push((index, handle)));
    }
    let functions: FxHashSet<&String> = parts.iter().flat_map(|part| &part.line.functions).collect();
    let mut inherited = Vec::new();
    for (index, (Part { line, .. }, file)) in parts.iter().zip(read_files).enumerate() {
        let mut loose = Command::default();
        for (handle, edit) in line
            .edits
            .iter()
            .filter(|(_, edit)| !matches!(edit, Edit::PassedTo(function) if functions.contains(function)))
        {
            let other = if let Edit::Subcommand(other) | Edit::Inherit(other) = edit {
                resolver.resolve(index, other)
            } else {
                Found::default()
            };
            let targets = resolver.resolve(index, handle);
            let addition = addition(file, edit, &other);
            for &id in &targets.commands {
                linked.commands[id].names.extend_from_slice(&addition.names);
                linked.commands[id].traits.extend_from_slice(&addition.traits);
                linked.commands[id].take_in(&addition);
                inherited
                    .extend(other.commands.iter().filter(|_| matches!(edit, Edit::Inherit(_))).map(|from| (id, *from)));
            }
            other.commands.iter().for_each(|&id| linked.commands[id].is_held |= !targets.commands.contains(&id));
            if targets.is_partial && !matches!(edit, Edit::PassedTo(_) | Edit::Operand(..)) {
                loose.take_in(&addition);
                other
                    .commands
                    .iter()
                    .filter(|_| matches!(edit, Edit::Inherit(_)))
                    .for_each(|&id| loose.take_in(&linked.commands[id]));
            }
        }
        linked.loose.push((file.id, loose));
    }
    inherit(&mut linked.commands, &inherited);
    linked
}

/// What an edit adds to its command. `other` is the command that it names.
fn addition(file: &SurfaceFile, edit: &Edit, other: &Found) -> Command {
    let offers = |words: &[Word]| {
        words.iter().map(|word| Offer { name: word.text.clone(), place: file.at(word.span) }).collect()
    };
    let with = |traits: &[Trait]| Command { traits: traits.to_vec(), ..Command::default() };
    match edit {
        Edit::Name(name) => Command { names: offers(std::slice::from_ref(name)), ..with(&[]) },
        Edit::Flag(names, takes) => Command { flags: vec![(offers(names), *takes)], ..with(&[]) },
        Edit::Operand(choices, takes) => Command { operands: vec![(offers(choices), *takes)], ..with(&[]) },
        Edit::Trait(one) => with(&[*one]),
        Edit::Subcommand(_) => Command {
            subcommands: other.commands.clone(),
            ..with(if other.is_partial { &[Trait::AnySubcommand] } else { &[] })
        },
        Edit::Inherit(_) if !other.is_partial => with(&[]),
        Edit::Inherit(_) | Edit::PassedTo(_) => with(&[Trait::AnyFlag, Trait::AnySubcommand]),
    }
}

/// Each pair is a command, and one whose parts it has.
fn inherit(commands: &mut [Command], pairs: &[(CommandId, CommandId)]) {
    let own = commands.to_vec();
    for (id, command) in commands.iter_mut().enumerate() {
        let (mut open, mut seen) = (vec![id], FxHashSet::from_iter([id]));
        while let Some(heir) = open.pop() {
            for &(_, from) in pairs.iter().filter(|(other, from)| *other == heir && seen.insert(*from)) {
                command.take_in(&own[from]);
                open.push(from);
            }
        }
    }
}
