//! Family G: the design of a catalogue.
