//! What there is to count: all of a kind, the groups that they fall into, and the list that follows a statement.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::drift::pipeline::Page;
use crate::surface::entries::EntryKind;
use crate::surface::kind::{is_sample, is_test};
use crate::surface::tool::Tool;
use crate::surface::{Place, SurfaceFile};
use crate::syntax::markdown::{Block, BlockId, BlockKind};
use crate::text::names::{self, identifiers};
use crate::text::paths::{self, ancestors, file_name, parent};

/// All the tools, prompts or skills that a page may speak of.
pub struct Whole<'p> {
    pub names: FxHashSet<&'p str>,
    /// How many are there whatever the settings.
    pub least: usize,
    pub is_complete: bool,
    /// They are of one server, or in one folder.
    pub is_one: bool,
    /// The sizes of its servers, files, folders and families of names.
    pub groups: FxHashSet<usize>,
    pub place: Place,
}

fn sizes<Key: Eq + std::hash::Hash>(keys: impl Iterator<Item = Key>) -> Vec<usize> {
    let mut sizes: FxHashMap<Key, usize> = FxHashMap::default();
    keys.for_each(|key| *sizes.entry(key).or_default() += 1);
    sizes.into_values().collect()
}

impl<'p> Whole<'p> {
    pub fn of(page: Page<'p, '_>, kind: EntryKind) -> Option<Self> {
        if kind == EntryKind::Skill { Self::of_skills(page) } else { Self::of_servers(page, kind) }
            .filter(|whole| !whole.names.is_empty())
    }

    fn of_servers(Page { project, file, .. }: Page<'p, '_>, kind: EntryKind) -> Option<Self> {
        let served = project.served_for(file.id);
        let servers: Vec<_> = served.members.iter().map(|index| &project.catalogues[*index]).collect();
        let of = |index: usize| if kind == EntryKind::Tool { &servers[index].tools } else { &servers[index].prompts };
        let all = || (0..servers.len()).flat_map(of);
        let is_fixed = |tool: &&Tool| tool.definition.is_none_or(|one| !one.is_conditional && !one.is_guess);
        let mut groups = sizes(all().map(|tool| tool.file));
        groups.extend(sizes(all().map(|tool| parent(project.files[tool.file].path))));
        groups.extend(sizes(all().map(|tool| names::split(tool.name()).first().copied())));
        groups.extend(sizes(
            all().map(|tool| tool.value.get("annotations").is_some_and(|hints| hints.is_true("readOnlyHint"))),
        ));
        groups.extend((0..servers.len()).map(|index| of(index).len()));
        let names: FxHashSet<&str> = all().map(|tool| tool.name()).collect();
        groups.push(names.len() + servers.iter().map(|server| server.switched_off.len()).sum::<usize>());
        Some(Self {
            least: all().filter(is_fixed).map(|tool| tool.name()).collect::<FxHashSet<_>>().len(),
            names,
            is_complete: served.is_complete,
            is_one: servers.len() == 1 && servers[0].used_in.is_none(),
            groups: groups.into_iter().collect(),
            place: all().next()?.place(),
        })
    }

    fn of_skills(Page { project, file, standpoint }: Page<'p, '_>) -> Option<Self> {
        let mut all = project.tree.paths_where("skills", |path| {
            file_name(path) == "SKILL.md" && !is_test(path) && !is_sample(parent(parent(path)))
        });
        if all.iter().any(|path| paths::is_within(path, &standpoint.home)) {
            all.retain(|path| paths::is_within(path, &standpoint.home));
        }
        let names: FxHashSet<&str> = all.iter().map(|path| file_name(parent(path))).collect();
        let groups = sizes(all.iter().flat_map(|path| ancestors(parent(parent(path)))));
        let place = project.file(all.first()?).unwrap_or(file).at(Default::default());
        let is_one =
            standpoint.skill_folder.is_none() && sizes(all.iter().map(|path| path.split("skills/").next())).len() == 1;
        Some(Self { least: names.len(), names, is_complete: true, is_one, groups: groups.into_iter().collect(), place })
    }
}

/// The list, the table or the section that a block introduces.
#[derive(Default)]
pub struct Listing {
    /// The members that lead an item, a row or a heading.
    pub leading: usize,
    /// Other ways to count it: all members that it names, and its items.
    pub others: Vec<usize>,
    pub first: Option<Place>,
}

pub fn listing(file: &SurfaceFile, id: BlockId, members: &FxHashSet<&str>) -> Listing {
    let blocks = &file.document().blocks;
    let level = |block: &Block| if let BlockKind::Heading(level) = block.kind { Some(level) } else { None };
    let is_introduced = |block: &Block| block.intro == Some(id) || block.parent.is_some_and(|parent| parent >= id);
    let section = level(&blocks[id]).or_else(|| blocks[id].heading.and_then(|heading| level(&blocks[heading])));
    let has_own_list = level(&blocks[id]).is_none()
        && (blocks[id].kind != BlockKind::Paragraph || blocks.get(id + 1).is_some_and(is_introduced));
    let is_inside = |block: &&Block| {
        if has_own_list {
            is_introduced(block)
        } else {
            level(block).is_none_or(|own| Some(own) > section && (section > Some(1) || level(&blocks[id]).is_some()))
        }
    };
    let (mut leading, mut named, mut series, mut first) =
        (FxHashSet::default(), FxHashSet::default(), Vec::new(), None);
    let inside: Vec<&Block> = blocks[id + 1..].iter().take_while(is_inside).collect();
    for block in inside.iter().copied().chain([&blocks[id]]) {
        let text = block.span.slice(file.text);
        let is_title = !matches!(block.kind, BlockKind::Fence { .. } | BlockKind::Cell { column: 2.., .. })
            && (block.kind != BlockKind::Paragraph || text.starts_with(['*', '`']));
        let lead = identifiers(text)
            .find(|word| !word.starts_with(|c: char| c.is_ascii_digit()))
            .filter(|word| is_title && members.contains(word));
        if let Some(lead) = lead.filter(|lead| leading.insert(*lead)) {
            first.get_or_insert(file.place_of(lead));
            series.push((block.series, block.kind));
        }
        named.extend(identifiers(text).filter(|word| members.contains(word)));
    }
    // An item may lead with a name that is gone, or with two names.
    let is_item = |block: &&&Block| series.contains(&(block.series, block.kind)) && block.kind != BlockKind::Paragraph;
    let in_code = inside
        .iter()
        .copied()
        .chain([&blocks[id]])
        .flat_map(|block| file.document().code_spans(block))
        .map(|code| code.span.slice(file.text));
    let in_code: FxHashSet<&str> = in_code.filter(|name| members.contains(name)).collect();
    Listing {
        leading: leading.len(),
        others: vec![named.len(), in_code.len(), inside.iter().filter(is_item).count()],
        first,
    }
}
