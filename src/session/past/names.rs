//! Where the project defined some names, and the edit that ended each definition.

use rustc_hash::{FxHashMap, FxHashSet};

use super::log::{Age, Edit, Log};
use crate::api::{FormerName, NameKind};
use crate::drift::code::{Definer, may_define, successor};
use crate::session::Run;
use crate::session::git::{Git, Id};
use crate::session::search::MAX_CODE_BYTES;
use crate::surface::kind::{is_sample, is_test};
use crate::surface::runners;
use crate::text::order::distinct;
use crate::text::paths::extension;

/// A larger file is generated.
const MAX_BLOB_BYTES: usize = 512 << 10;
/// How much old code is read in one go, from the latest back.
const MAX_TOTAL_BYTES: usize = 256 << 20;
/// Of the versions that were current when a line was written, at least this much.
const LEAST_TOTAL_BYTES: usize = 64 << 20;
/// Up to this many versions, all are read. That also finds a name that was defined only after its line was written.
const FEW_VERSIONS: usize = 10_000;
/// How many times a definition is followed from one file to the next.
const MAX_HOPS: usize = 3;
/// The most telling of a name's definitions is among its last few.
const MAX_DEFINITIONS: usize = 6;

pub struct Sought {
    pub names: Vec<String>,
    pub tasks: Vec<String>,
    /// Names of which only the definitions as a tool are wanted.
    pub tools: Vec<String>,
}

/// The commits at which the doubted lines were written, the latest first.
pub struct Moments {
    pub all: Vec<Age>,
    /// Those of the names that count though only a test or an example defined them.
    pub for_samples: Vec<Age>,
}

type Definition<'s> = (&'s str, NameKind);

/// What the blobs that were read define.
struct Reader<'s> {
    git: &'s Git,
    log: &'s Log,
    definer: Definer<'s>,
    most_bytes: usize,
    tried: FxHashSet<Id>,
    defined: FxHashMap<Id, Vec<Definition<'s>>>,
}

impl<'s> Reader<'s> {
    fn of(&self, id: Option<Id>) -> &[Definition<'s>] {
        id.and_then(|id| self.defined.get(&id)).map_or(&[], Vec::as_slice)
    }

    /// Reads one side of each edit, the latest first. True if any defines something.
    async fn read(&mut self, edits: Vec<&Edit>, side: fn(&Edit) -> Option<Id>) -> bool {
        let mut blobs: Vec<(Id, &Edit)> = edits
            .into_iter()
            .filter_map(|edit| Some((side(edit).filter(|id| self.tried.insert(*id))?, edit)))
            .collect();
        if blobs.len() > self.most_bytes / MAX_BLOB_BYTES {
            self.keep_to_limit(&mut blobs).await;
        }
        // The versions of one file are much alike, and both git and the search are quicker when they come together.
        blobs.sort_by_key(|(_, edit)| &edit.path);
        let (ids, known) = (blobs.iter().map(|(id, _)| *id).collect::<Vec<_>>(), self.defined.len());
        let note = |index: usize, bytes: &[u8]| {
            let found = self.definer.read(&blobs[index].1.path, bytes);
            self.defined.extend((!found.is_empty()).then_some((ids[index], found)));
        };
        self.git.each_blob(&ids, MAX_BLOB_BYTES, note).await;
        self.defined.len() > known
    }

    async fn keep_to_limit(&self, blobs: &mut Vec<(Id, &Edit)>) {
        let sizes = self.git.sizes(&blobs.iter().map(|(id, _)| *id).collect::<Vec<_>>()).await;
        blobs.retain(|(id, _)| sizes.get(id).is_some_and(|size| *size <= MAX_BLOB_BYTES));
        let mut total = 0;
        let is_past_limit = |(id, _): &(Id, &Edit)| {
            total += sizes[id];
            total > self.most_bytes
        };
        if let Some(end) = blobs.iter().position(is_past_limit) {
            let date =
                blobs[end].1.age.map_or("the last commit".to_owned(), |age| self.log.commit(age).date[..10].to_owned());
            self.git.note_gap(&format!("names were looked for back to {date} only"));
            blobs.truncate(end);
        }
    }

    /// The last edit to a file that had a name need not be the one that took it away: that may be on another branch.
    fn ended_by(&self, edit: &Edit) -> impl Iterator<Item = Definition<'s>> {
        let stays = self.of(edit.after);
        self.of(edit.before).iter().copied().filter(move |definition| !stays.contains(definition))
    }

    /// The edits that came to a file after it was last seen to define something.
    fn later_edits<'e>(&self, edits: &[&'e Edit]) -> Vec<&'e Edit> {
        let (mut seen, mut last) = (FxHashSet::default(), FxHashMap::<&str, usize>::default());
        for (index, edit) in edits.iter().enumerate() {
            let definitions = self.of(edit.before).iter().chain(self.of(edit.after));
            if definitions.filter(|definition| seen.insert((&edit.path, **definition))).count() > 0 {
                last.insert(&edit.path, index);
            }
        }
        edits
            .iter()
            .enumerate()
            .filter(|(index, edit)| last.get(&*edit.path).is_some_and(|last| index <= last))
            .map(|(_, edit)| *edit)
            .collect()
    }
}

impl Moments {
    /// Whether the version that an edit ended was current at one of them.
    fn saw(&self, edit: &Edit) -> bool {
        let saw = |moments: &[Age]| {
            let first_before = moments.get(moments.partition_point(|moment| Some(*moment) <= edit.age));
            first_before.is_some_and(|moment| edit.previous.is_none_or(|born| *moment <= born))
        };
        saw(&self.for_samples) || (saw(&self.all) && !is_test(&edit.path) && !is_sample(&edit.path))
    }
}

/// `edits` have the latest first. In a long history, `moments` may say at which commits the names would have been there.
/// `path_now` follows a file that a change has moved.
pub(in crate::session) async fn former<'e>(
    run: &Run,
    git: &Git,
    log: &'e Log,
    edits: &[&'e Edit],
    sought: &Sought,
    moments: impl Future<Output = Option<Moments>>,
    path_now: &dyn Fn(&'e str) -> Option<&'e str>,
) -> Vec<FormerName> {
    let has_names = !sought.names.is_empty() || !sought.tools.is_empty();
    let has_tasks = |edit: &Edit| !sought.tasks.is_empty() && runners::has_tasks(&edit.path);
    let mut verdicts: FxHashMap<&str, bool> = FxHashMap::default();
    let mut is_wanted = |edit: &&'e Edit| {
        *verdicts.entry(&edit.path).or_insert_with(|| (has_names || has_tasks(edit)) && may_define(&edit.path))
    };
    let edits: Vec<&Edit> = edits.iter().copied().filter(&mut is_wanted).collect();
    let moments = if has_names && edits.len() > FEW_VERSIONS { moments.await } else { None };
    let definer = Definer::new(&sought.names, &sought.tasks, &sought.tools);
    let mut reader = Reader {
        git,
        log,
        definer,
        most_bytes: MAX_TOTAL_BYTES,
        tried: FxHashSet::default(),
        defined: FxHashMap::default(),
    };

    let (of_tasks, mut of_names): (Vec<&Edit>, Vec<&Edit>) =
        edits.iter().partition(|edit| moments.is_some() && has_tasks(edit));
    let mut has_news = reader.read(of_tasks, |edit| edit.before).await;
    if let Some(moments) = &moments {
        // Their share of the limit reaches about as far back as the whole of it would among all versions.
        of_names.retain(|edit| moments.saw(edit));
        reader.most_bytes =
            (MAX_TOTAL_BYTES / edits.len() * of_names.len() * 3 / 2).clamp(LEAST_TOTAL_BYTES, MAX_TOTAL_BYTES);
    }
    has_news |= reader.read(of_names, |edit| edit.before).await;
    for hop in 1..=MAX_HOPS {
        if !has_news {
            break;
        }
        reader.read(reader.later_edits(&edits), |edit| edit.before).await;
        let defining: Vec<&Edit> = edits.iter().copied().filter(|edit| !reader.of(edit.before).is_empty()).collect();
        reader.read(defining.clone(), |edit| edit.after).await;
        // The commit that took a definition away may have put it in another file, none of whose versions was read.
        let endings = defining
            .iter()
            .filter(|edit| moments.is_some() && hop < MAX_HOPS && reader.ended_by(edit).next().is_some());
        let commits: FxHashSet<(Age, &str)> =
            endings.filter_map(|edit| Some((edit.age?, extension(&edit.path)))).collect();
        let beside =
            log.edits.iter().filter(|edit| edit.age.is_some_and(|age| commits.contains(&(age, extension(&edit.path)))));
        has_news = reader.read(beside.filter(&mut is_wanted).collect(), |edit| edit.after).await;
    }

    let (mut seen, mut counts) = (FxHashSet::default(), FxHashMap::<&str, usize>::default());
    let mut ended: Vec<(Definition, &Edit)> =
        edits.iter().flat_map(|edit| reader.ended_by(edit).map(|definition| (definition, *edit))).collect();
    ended.retain(|(definition, edit)| {
        seen.insert((*definition, &edit.path))
            && *counts.entry(definition.0).and_modify(|count| *count += 1).or_insert(1) <= MAX_DEFINITIONS
    });
    describe(run, reader, ended, path_now).await
}

/// Leaves out what the project may have still, and asks of each edit whether it gave the name a successor.
async fn describe<'s, 'e>(
    run: &Run,
    Reader { git, log, mut definer, .. }: Reader<'s>,
    mut ended: Vec<(Definition<'s>, &'e Edit)>,
    path_now: &dyn Fn(&'e str) -> Option<&'e str>,
) -> Vec<FormerName> {
    let paths = distinct(ended.iter().filter_map(|(_, edit)| path_now(&edit.path)));
    let today = run.host.contents(&paths, MAX_CODE_BYTES).await;
    let unlisted = run
        .host
        .existing(paths.iter().filter(|path| !run.listing.has_file(path)).map(ToString::to_string).collect())
        .await;
    let now = |edit: &'e Edit| today.get(path_now(&edit.path)?).map(Vec::as_slice);

    // A file that is there but was not searched, as an ignored or a huge one, may define the name still.
    let is_unseen = |edit: &'e Edit| {
        path_now(&edit.path).is_some_and(|path| {
            unlisted.contains(path)
                || run.code.borrow().skipped.contains(path)
                || (run.listing.has_file(path) && now(edit).is_none())
        })
    };
    let doubted: FxHashSet<&str> = ended
        .iter()
        .filter(|((_, kind), edit)| *kind != NameKind::Script && is_unseen(edit))
        .map(|((name, _), _)| *name)
        .collect();
    ended.retain(|(definition @ (name, kind), edit)| {
        let is_task = *kind == NameKind::Script;
        // Tasks are not searched for, so another package's is among the definitions.
        let stays = (is_task || edit.age.is_none())
            && now(edit)
                .map_or(is_task && is_unseen(edit), |bytes| definer.read(&edit.path, bytes).contains(definition));
        !stays && (is_task || !doubted.contains(name))
    });

    let blobs = git
        .contents(ended.iter().flat_map(|(_, edit)| [edit.before, edit.after]).flatten().collect(), MAX_BLOB_BYTES)
        .await;
    let blob = |id: Option<Id>| blobs.get(&id?).map(Vec::as_slice);
    let renamed = |name: &str, edit: &'e Edit| {
        let to = successor(
            name,
            &edit.path,
            blob(edit.before)?,
            if edit.age.is_some() { blob(edit.after) } else { now(edit) }?,
        )?;
        // The successor may have gone the same way since.
        memchr::memmem::find(now(edit)?, to.trim_start_matches('-').as_bytes()).and(Some(to))
    };
    let former = |((name, kind), edit): (Definition, &'e Edit)| FormerName {
        name: name.to_owned(),
        kind,
        path: edit.path.to_string(),
        to: renamed(name, edit),
        commit: edit.age.map(|age| log.commit(age)),
    };
    ended.into_iter().map(former).collect()
}
