//! The servers that a client has at once.

use super::catalogue::Catalogue;
use super::clients::{self, Client};
use super::manifests::{ConfiguredServer, servers_of};
use super::readers::Readers;
use super::{Place, Surface, SurfaceFile};
use crate::surface::kind::FileKind;

pub struct Together<'s, 'a> {
    /// Two or more, each with where it is brought in.
    pub servers: Vec<(Place, &'s Catalogue<'a>)>,
    pub clients: Vec<&'static Client>,
}

/// The entries of a config that are switched on, each with its catalogue if there is one.
pub fn started_by<'s, 'a>(
    surface: &'s Surface<'a>,
    file: &'s SurfaceFile<'a>,
) -> impl Iterator<Item = (ConfiguredServer<'s, 'a>, Option<&'s Catalogue<'a>>)> {
    let entries = file.root().map_or(&[][..], servers_of).iter().filter(|entry| {
        !entry.value.is_true("disabled") && entry.value.get("enabled").and_then(|on| on.as_bool()) != Some(false)
    });
    entries.map(move |entry| {
        let server = ConfiguredServer { file, entry };
        let catalogue = surface.catalogues.iter().find(|catalogue| catalogue.is_served && server.starts(catalogue));
        (server, catalogue)
    })
}

/// The servers that the caller named.
pub fn named<'s, 'a>(surface: &'s Surface<'a>) -> impl Iterator<Item = &'s Catalogue<'a>> {
    surface.catalogues.iter().filter(|one| one.is_served && one.is_given)
}

/// Those of each config or, if no config has two, those that the caller named.
pub fn groups<'s, 'a>(surface: &'s Surface<'a>) -> Vec<Together<'s, 'a>> {
    let (choices, mut groups) = (&surface.options.clients, Vec::new());
    for file in surface.linted_files().filter(|file| file.kind == FileKind::McpConfig) {
        let started =
            started_by(surface, file).filter_map(|(server, one)| Some((file.at(server.entry.key_span), one?)));
        let readers = Readers::of(surface, file);
        let counts = |client: &&Client| readers.has(client.id) || clients::is_named(choices, client.id);
        groups.push(Together {
            servers: started.collect(),
            clients: clients::CLIENTS.iter().copied().filter(counts).collect(),
        });
    }
    groups.retain(|group| group.servers.len() > 1);
    let servers: Vec<_> = named(surface).map(|one| (one.place, one)).collect();
    if groups.is_empty() && servers.len() > 1 {
        groups.push(Together { servers, clients: clients::selected(choices) });
    }
    groups
}
