//! What became of a mention on an old line is read from the changed files alone. Only where the change alters what a
//! mention means is the rest of history asked.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Base, stored};
use crate::api::{Alterations, Altered, Code, FormerName, FormerPath, GitUse, History, NameKind, Outcome, Role};
use crate::drift::code::{Holders, Search, SettingHolders, is_code, may_be_prompt, may_list_tools};
use crate::drift::questions::{Question, Topic};
use crate::drift::values::settings;
use crate::session::Run;
use crate::session::git::each_once;
use crate::session::inquiry::Asked;
use crate::session::past::log::{Edit, Log};
use crate::session::past::{dependencies, names, paths};
use crate::session::scan::{self, Want, is_named};
use crate::session::search::{MAX_CODE_BYTES, Sought};

impl Base {
    pub(in crate::session) async fn inquire(
        &self,
        run: &Run,
        change: &Alterations,
        asked: &Asked,
    ) -> Result<Outcome, String> {
        let all = |topic| asked.subjects(topic, |_| true);
        let (names, tools, tails) = (all(Topic::Name), all(Topic::Tool), all(Topic::Path));
        let moved: FxHashMap<&str, Option<&str>> =
            self.files.iter().filter_map(|file| Some((file.from.as_deref()?, file.path.as_deref()))).collect();
        let lost_paths = self.files.iter().filter(|file| file.from != file.path).filter_map(|file| {
            let path = file.from.clone().filter(|path| !run.listing.has_file(path))?;
            Some(FormerPath { path, to: file.path.clone(), unchanged: None, commit: None })
        });
        let mut lost_paths: Vec<FormerPath> = lost_paths.collect();

        let edits: Vec<Edit> =
            self.files.iter().filter_map(stored).map(|(path, id)| Edit::uncommitted(path, id)).collect();
        let defined =
            names::Sought { names: [&names[..], &tools].concat(), tasks: all(Topic::Task), tools: Vec::new() };
        let (no_log, path_now) = (Log::default(), |from: &str| *moved.get(from)?);
        let removed = names::former(
            run,
            &self.git,
            &no_log,
            &edits.iter().collect::<Vec<_>>(),
            &defined,
            async { None },
            &path_now,
        )
        .await;
        let dropped = self.dropped(run, &[&defined.names[..], &asked.retired].concat(), &moved).await;

        let tails = tails.iter().map(String::as_str).collect();
        self.note_unchanged(
            run,
            lost_paths.iter_mut().filter(|former| !paths::tails_of(&former.path, &tails).is_empty()).collect(),
        )
        .await;
        let takes_away = !removed.is_empty()
            || !dropped.is_empty()
            || !asked.retired.is_empty()
            || lost_paths.iter().any(|former| !paths::tails_of(&former.path, &tails).is_empty());
        let is_new = |one: &Question| one.is_new;
        let has_new_tools = asked.all().any(|one| one.is_new && one.topic == Topic::Tool);
        let search = async {
            let [types, parsers] = self.in_doubt(run, asked).await;
            let sought = Sought {
                types,
                parsers,
                settings: self.settings_in_doubt(run, asked).await,
                names: if takes_away { names } else { run.worth_searching(asked, is_new).await },
                tools: if takes_away || has_new_tools { [&tools[..], &asked.retired].concat() } else { Vec::new() },
                removed: removed.iter().map(|former| former.name.clone()).collect(),
            };
            run.search(&sought).await
        };
        let code = run.past().preparing(run, change.has_base && run.needs_log(asked, is_new), search).await;
        self.load_holders(run, &asked.retired).await;
        run.follow(asked, &code).await?;

        let mut doubts = run.doubts(asked, &code)?;
        let [absent, helpers] = [Topic::Name, Topic::Tool].map(|topic| {
            doubts
                .iter()
                .filter(|doubt| doubt.question.topic == topic)
                .map(|doubt| doubt.question.subject.clone())
                .collect::<FxHashSet<_>>()
        });
        let keep = |is_kept: &dyn Fn(&FormerName) -> bool| {
            removed.iter().filter(|former| is_kept(former)).cloned().collect::<Vec<_>>()
        };
        let names = keep(&|former| former.kind == NameKind::Script || absent.contains(&former.name));
        let tools = keep(&|former| former.kind == NameKind::Tool && helpers.contains(&former.name));
        let lost: Vec<String> = dropped.into_iter().filter(|name| absent.contains(name)).collect();

        let settled: FxHashSet<&String> = names.iter().chain(&tools).map(|former| &former.name).collect();
        doubts.retain(|doubt| {
            (doubt.question.is_new || lost.contains(&doubt.question.subject))
                && !settled.contains(&doubt.question.subject)
        });
        let older = match run.plan.git {
            GitUse::Ask if change.has_base => run.past().history(run, &doubts).await,
            _ => run.options().history.clone().unwrap_or_default(),
        };
        let history = History {
            paths: [lost_paths, older.paths].concat(),
            names: [names, older.names].concat(),
            tools: [tools, older.tools].concat(),
            dependencies: self.dropped_dependencies(run, asked, &code, &edits).await?,
            ..older
        };
        let described = self.describe(run, change, Some(lost)).await;
        run.options().change = Some(described);
        run.settle(code, Some(history));
        Ok(Outcome { past_failure: run.past().failure().filter(|_| change.has_base), ..run.outcome() })
    }

    /// Notes of each moved file whether it still holds the same.
    async fn note_unchanged(&self, run: &Run, mut moves: Vec<&mut FormerPath>) {
        moves.retain(|former| former.to.is_some());
        let ids: FxHashMap<&str, _> = self.files.iter().filter_map(stored).collect();
        let before = self
            .git
            .contents(each_once(moves.iter().filter_map(|one| ids.get(&*one.path).copied())), MAX_CODE_BYTES)
            .await;
        let now = run
            .host
            .contents(&moves.iter().filter_map(|one| one.to.as_deref()).collect::<Vec<_>>(), MAX_CODE_BYTES)
            .await;
        for former in moves {
            let both = || Some((before.get(ids.get(&*former.path)?)?, now.get(former.to.as_deref()?)?));
            former.unchanged = both().map(|(before, now)| before == now);
        }
    }

    /// The types and the command lines that a new line names, or that a changed file has a part in.
    async fn in_doubt(&self, run: &Run, asked: &Asked) -> [Vec<String>; 2] {
        let [types, parsers] = [Topic::Type, Topic::Parsers].map(|topic| asked.subjects(topic, |_| true));
        let holders = Holders::new(&types, &parsers);
        let changed = self.files.iter().filter_map(|file| file.path.as_deref());
        let contents =
            run.host.contents(&changed.filter(|path| holders.may_have(path)).collect::<Vec<_>>(), MAX_CODE_BYTES).await;
        let touched: FxHashSet<&str> = contents.iter().flat_map(|(path, bytes)| holders.of(path, bytes)).collect();
        [Topic::Type, Topic::Parsers]
            .map(|topic| asked.subjects(topic, |one| one.is_new || touched.contains(&*one.subject)))
    }

    /// The settings that a new line gives a value, or that a changed file has a part in. Any may rest on a constant.
    async fn settings_in_doubt(&self, run: &Run, asked: &Asked) -> Vec<String> {
        let all = asked.subjects(Topic::Setting, |_| true);
        let holders = SettingHolders::new(&all);
        let changed: Vec<_> =
            self.files.iter().filter(|file| file.path.as_deref().is_some_and(|path| holders.may_have(path))).collect();
        let now = run
            .host
            .contents(&changed.iter().filter_map(|file| file.path.as_deref()).collect::<Vec<_>>(), MAX_CODE_BYTES)
            .await;
        let before =
            self.git.contents(changed.iter().filter_map(|file| Some(stored(file)?.1)).collect(), MAX_CODE_BYTES).await;
        let alters_a_constant = |file: &&Altered| {
            let versions =
                || Some((file.path.as_deref()?, before.get(&stored(file)?.1)?, now.get(file.path.as_deref()?)?));
            versions().is_some_and(|(path, before, now)| settings::alters_a_constant(path, before, now))
        };
        if changed.iter().any(alters_a_constant) {
            return all;
        }
        let touched: FxHashSet<&str> = now.iter().flat_map(|(path, bytes)| holders.of(path, bytes)).collect();
        asked.subjects(Topic::Setting, |one| one.is_new || touched.contains(&*one.subject))
    }

    async fn dropped_dependencies(
        &self,
        run: &Run,
        asked: &Asked,
        code: &Code,
        edits: &[Edit],
    ) -> Result<Vec<FormerName>, String> {
        let edits = dependencies::of_manifests(edits.iter());
        if edits.is_empty() {
            return Ok(Vec::new());
        }
        let doubts = run.doubts_of_values(asked, code)?;
        Ok(dependencies::Dropped::default()
            .among(run, &self.git, &Log::default(), &edits, &doubts.iter().collect::<Vec<_>>())
            .await)
    }

    /// Those of the names that the changed files had in any way, as in a comment, and have no longer.
    async fn dropped(&self, run: &Run, names: &[String], moved: &FxHashMap<&str, Option<&str>>) -> Vec<String> {
        let former: Vec<_> =
            self.files.iter().filter_map(stored).filter(|(path, _)| !names.is_empty() && is_code(path)).collect();
        let by_id: FxHashMap<_, _> = former.iter().map(|(path, id)| (*id, *path)).collect();
        let ids = self.git.small(former.iter().map(|(_, id)| *id), MAX_CODE_BYTES).await;
        let mut search = Search::new(if ids.is_empty() { &[] } else { names }, &[], &[]);
        self.git.each_blob(&ids, MAX_CODE_BYTES, |index, bytes| search.read(by_id[&ids[index]], bytes)).await;
        let never_there = search.finish().absent;
        let had: Vec<String> =
            names.iter().filter(|name| !ids.is_empty() && never_there.binary_search(name).is_err()).cloned().collect();

        let mut search = Search::new(&had, &[], &[]);
        let paths: Vec<&str> = former.iter().filter(|_| !had.is_empty()).filter_map(|(from, _)| moved[from]).collect();
        let read = |index: usize, piece: Option<Vec<u8>>| {
            piece.iter().for_each(|bytes| search.read(paths[index], bytes));
            !search.is_done()
        };
        run.host.read(&paths, MAX_CODE_BYTES, false, read).await;
        search.finish().absent
    }

    /// Adds the code and the pages that a scan passes over, if they have the name of a retired tool.
    async fn load_holders(&self, run: &Run, retired: &[String]) {
        if retired.is_empty() {
            return;
        }
        let (as_code, named) =
            (Want::new(Role::Context, retired), run.listing.paths().filter(|path| is_named(&run.plan, path)));
        let role_of =
            |path| if may_be_prompt(path) { Some(Role::Found) } else { may_list_tools(path).then_some(Role::Context) };
        scan::take(run, &run.sniffs, named.filter_map(|path| Some((path, as_code.with_role(role_of(path)?))))).await;
    }
}
