//! What each client loads before the user types, and what it loads when it is needed.

mod instructions;
mod plugins;

use std::cmp::Reverse;

use crate::api::{ClientLoad, Load, LoadKind, Options, StartUp};
use crate::surface::clients::CLAUDE;
use crate::surface::file::File;
use crate::surface::kind::FileKind;
use crate::surface::setup::listing::{self, Line};
use crate::surface::setup::loaders::{self, DEFAULT_WINDOW, Loader, Shown};
use crate::surface::tool::Tool;
use crate::surface::{Surface, SurfaceFile, clients, together, with_surface};
use crate::text::order::distinct;
use crate::text::{phrase, tokens};

pub fn start_up(files: &[File], options: &Options, window: Option<u32>) -> Result<StartUp, String> {
    clients::validate(&options.clients)?;
    with_surface(files.iter(), options, |surface| {
        let loaders = loaders::chosen(surface);
        if loaders.is_empty() && !options.clients.is_empty() {
            let known: Vec<&str> = loaders::all().map(|loader| loader.client).collect();
            return Err(format!("what a client loads is known only for {}", phrase::join(&known, "and")));
        }
        let tallies: Vec<Tally> =
            loaders.iter().map(|loader| Tally::of(surface, loader, window.unwrap_or(DEFAULT_WINDOW))).collect();
        let unread = distinct(tallies.iter().flat_map(|tally| tally.unread.iter().cloned()));
        Ok(StartUp {
            clients: tallies.into_iter().map(Tally::finish).collect(),
            plugins: plugins::loads(surface, window.unwrap_or(DEFAULT_WINDOW)),
            unread,
        })
    })?
}

struct Tally<'s, 'a> {
    surface: &'s Surface<'a>,
    loader: &'static Loader,
    window: u32,
    loaded: Vec<Load>,
    on_demand: Vec<Load>,
    left_out: Vec<String>,
    unread: Vec<String>,
}

fn load(kind: LoadKind, name: &str, text: &str) -> Load {
    Load { kind, name: name.to_owned(), tokens: tokens::round(tokens::cost(text)) as u32, note: None }
}

impl<'s, 'a> Tally<'s, 'a> {
    fn new(surface: &'s Surface<'a>, loader: &'static Loader, window: u32) -> Self {
        Self {
            surface,
            loader,
            window,
            loaded: Vec::new(),
            on_demand: Vec::new(),
            left_out: Vec::new(),
            unread: Vec::new(),
        }
    }

    fn of(surface: &'s Surface<'a>, loader: &'static Loader, window: u32) -> Self {
        let mut tally = Self::new(surface, loader, window);
        tally.left_out.extend(
            ["the system prompt and built-in tools", "user-level files, plugins and servers"].map(str::to_owned),
        );
        tally.instructions();
        let skills = listing::lines(surface, loader, loader.skills);
        tally.listing(
            &skills,
            (LoadKind::SkillListing, LoadKind::Skill),
            "skill",
            loader.listing_budget(surface, window),
        );
        let agents = listing::lines(surface, loader, loader.agents);
        tally.listing(&agents, (LoadKind::SubagentListing, LoadKind::Subagent), "subagent", usize::MAX);
        tally.servers(loader.configs.iter().filter_map(|path| tally.file(path)).collect());
        if surface.files.iter().any(|file| matches!(file.kind, FileKind::Plugin | FileKind::Marketplace)) {
            tally.left_out.push("this project's own plugins, which are counted apart".to_owned());
        }
        tally
    }

    /// The file at a path, through any link.
    fn file(&self, path: &str) -> Option<&'s SurfaceFile<'a>> {
        self.surface.file(path).or_else(|| self.surface.file(&self.surface.tree.real_path(path)?))
    }

    fn listing(&mut self, lines: &[Line], (listed, whole): (LoadKind, LoadKind), noun: &str, budget: usize) {
        if lines.is_empty() {
            return;
        }
        let text: String = lines.iter().flat_map(|line| line.text.chars()).take(budget).collect();
        let length = listing::characters(lines);
        let note = (length > budget)
            .then(|| format!("cut from {} to {} characters", phrase::thousands(length), phrase::thousands(budget)));
        self.loaded.push(Load { note, ..load(listed, &phrase::count(lines.len(), noun), &text) });
        let files = lines.iter().map(|line| &self.surface.files[line.place.file]);
        self.on_demand.extend(files.map(|file| load(whole, file.path, file.text)));
    }

    fn servers(&mut self, configs: Vec<&'s SurfaceFile<'a>>) {
        let (surface, loader) = (self.surface, self.loader);
        let configured: Vec<_> = configs.into_iter().flat_map(|file| together::started_by(surface, file)).collect();
        let unknown: Vec<&str> =
            configured.iter().filter(|(_, one)| one.is_none()).map(|(server, _)| server.name()).collect();
        if !unknown.is_empty() {
            self.left_out.push(format!(
                "servers with no snapshot: {} (`ax-check snapshot --all` takes them)",
                unknown.join(", ")
            ));
        }
        let mut servers: Vec<_> = configured
            .iter()
            .filter_map(|(server, one)| Some((server.name(), (*one)?, server.entry.value.is_true("alwaysLoad"))))
            .collect();
        // A server that the caller named counts, whatever the configs say.
        for named in together::named(surface) {
            servers.extend(
                (!servers.iter().any(|(_, one, _)| one.name == named.name)).then_some((named.name, named, false)),
            );
        }
        let own = surface.defined_catalogues().filter(|one| !one.is_aside && !one.is_copy);
        let idle: usize = own.flat_map(|one| &one.tools).map(Tool::tokens).sum();
        if idle > 0 && configured.is_empty() && servers.is_empty() {
            let tokens = phrase::thousands(idle);
            self.left_out
                .push(format!("about {tokens} tokens of tools here, which no MCP config of this client starts"));
        }
        for (name, catalogue, is_always_loaded) in servers {
            if let Some((_, text)) = catalogue.instructions {
                let shown: String =
                    text.text.chars().take(loader.limits().server_instructions.unwrap_or(usize::MAX)).collect();
                self.loaded.push(load(LoadKind::ServerInstructions, name, &shown));
            }
            let (shown, deferred): (Vec<_>, Vec<_>) = catalogue.tools.iter().partition(|tool| {
                let asks_for_it = tool.value.get("_meta").is_some_and(|meta| meta.is_true("anthropic/alwaysLoad"));
                loader.tools == Shown::Definitions || (loader.client == CLAUDE && (is_always_loaded || asks_for_it))
            });
            self.loaded.extend(definitions(name, &shown));
            self.on_demand.extend(definitions(name, &deferred));
            if loader.tools == Shown::Names && !deferred.is_empty() {
                let (lead, gap) = loader.limits().prefix.map_or(("", ""), |prefix| (prefix.lead, prefix.gap));
                let names: String = deferred.iter().map(|tool| format!("{lead}{name}{gap}{}\n", tool.name())).collect();
                self.loaded.push(load(LoadKind::ToolNames, name, &names));
            }
        }
    }

    fn finish(mut self) -> ClientLoad {
        self.loaded.sort_by_key(|one| Reverse(one.tokens));
        self.on_demand.sort_by_key(|one| Reverse(one.tokens));
        ClientLoad {
            client: self.loader.client.to_owned(),
            title: self.loader.limits().title.to_owned(),
            window: self.window,
            tokens: self.loaded.iter().map(|one| one.tokens).sum(),
            loaded: self.loaded,
            on_demand: self.on_demand,
            left_out: self.left_out,
        }
    }
}

fn definitions(server: &str, tools: &[&Tool]) -> Option<Load> {
    let (tokens, note) =
        (tools.iter().map(|tool| tool.tokens() as u32).sum(), Some(phrase::count(tools.len(), "tool")));
    (!tools.is_empty()).then(|| Load { kind: LoadKind::Tools, name: server.to_owned(), tokens, note })
}
