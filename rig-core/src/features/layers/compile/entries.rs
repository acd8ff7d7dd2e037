//! The layers that each kind of entry makes. The state Off is always the first.

use glam::Vec3;

use super::rows::Row;
use super::{Compiler, Draft, Entry, curve, exit, fixed, state};
use crate::features::layers::machine::{BlendKey, Curve, LayerState, Offset, Rank, Values};
use crate::features::layers::parameters::ParameterKind;
use crate::features::layers::property::Property;
use crate::features::layers::settings::{EntryKind, LayerEntry};

const OFF: usize = 0;

/// An on state, with the parameter that switches to it.
struct On {
    parameter: usize,
    state: LayerState,
}

/// Joins Off and the on states. One on state leads straight to another only if `is_direct`.
fn switch(mut off: LayerState, mut ons: Vec<On>, is_direct: bool) -> Vec<LayerState> {
    off.exits = ons.iter().enumerate().map(|(index, on)| exit(index + 1, [on.parameter], true)).collect();
    for (index, On { parameter, state }) in ons.iter_mut().enumerate() {
        let others = off.exits.iter().filter(|exit| is_direct && exit.to != index + 1).cloned();
        state.exits = others.chain([exit(OFF, [*parameter], false)]).collect();
    }
    std::iter::once(off).chain(ons.into_iter().map(|on| on.state)).collect()
}

fn at_value(row: &Row) -> Curve {
    fixed(row.slot, row.value)
}

fn at_rest(row: &Row) -> Curve {
    fixed(row.slot, row.rest)
}

fn blended(row: &Row, parameter: usize) -> Curve {
    let keys = vec![BlendKey { at: 0.0, value: row.rest }, BlendKey { at: 1.0, value: row.value }];
    curve(row.slot, Values::Blend { parameter, keys, has_gaps: false })
}

impl Entry<'_> {
    /// The rows of its ordinary layer. A pinned shape is free while the entry is off, unless it has an off value.
    fn ordinary(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| !row.is_pinned || row.has_off_value)
    }

    fn pinned(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.is_pinned && !self.source.always_pins())
    }

    /// What its on state is called in a layer that `owner` makes.
    fn state_name(&self, owner: &Entry) -> &str {
        if self.parameter == owner.parameter { "On" } else { &self.source.name }
    }
}

impl Compiler<'_> {
    pub fn entry_layers(&mut self, entry: &Entry, all: &[Entry]) {
        let parameter = entry.parameter;
        let setting = self.write_defaults(entry.set);
        let mut members = vec![entry];
        match (entry.source.kind, self.bound.parameters[parameter].kind.clone()) {
            (_, ParameterKind::Broken | ParameterKind::Toggle { group: Some(_) }) => return,
            (EntryKind::Toggle, _) => self.toggles(entry, &members, "", Rank::Menu),
            (EntryKind::Condition, _) => self.toggles(entry, &members, "", Rank::Condition),
            (_, ParameterKind::Group { members: parameters }) => {
                members = all.iter().filter(|other| parameters.contains(&other.parameter)).collect();
                self.toggles(entry, &members, "", Rank::Menu);
            }
            (EntryKind::Preset, _) => {
                let on = On { parameter, state: state("Applied", setting, Vec::new()) };
                let states = switch(state("Off", setting, Vec::new()), vec![on], true);
                self.layer_of(entry, " (preset)", Rank::Preset, states);
            }
            (EntryKind::Follow, _) => {
                let copied = |row: &Row| match self.bound.slots[row.slot].property {
                    Property::Shape(_) => curve(
                        row.slot,
                        Values::Direct { base: Vec3::ZERO, offsets: vec![Offset { parameter, value: row.value }] },
                    ),
                    _ => blended(row, parameter),
                };
                let states = vec![state("Follow", setting, entry.rows.iter().map(copied).collect())];
                self.layer_of(entry, "", Rank::Follow, states);
            }
            (EntryKind::Shape, _) => self.fade(entry, " (shape)", Rank::ShapeTrigger),
            (EntryKind::Touch, _) if entry.source.always_pins() => self.fade(entry, " (distance)", Rank::Fade),
            (_, ParameterKind::Flip(_)) => self.toggles(entry, &members, " (flip)", Rank::Touch),
            (EntryKind::Touch, _) => self.touch_layer(entry),
            (EntryKind::Radial | EntryKind::Group, _) => {
                let curves = entry.rows.iter().map(|row| blended(row, parameter)).collect();
                self.layer_of(entry, "", Rank::Menu, vec![state("Blend", setting, curves)]);
            }
        }
        members.retain(|member| member.source.kind.switches());
        self.pins(entry, &members);
    }

    fn layer_of(&mut self, entry: &Entry, suffix: &str, rank: Rank, states: Vec<LayerState>) -> &mut Draft {
        let draft = self.draft(format!("{}{suffix}", entry.source.name), rank, Some(entry.set), states);
        draft.entries = vec![entry.parameter];
        draft.layer.watches = entry.source.kind == EntryKind::Shape;
        draft
    }

    /// Every state sets every target: its own member's on, and the others' off.
    fn toggles(&mut self, owner: &Entry, members: &[&Entry], suffix: &str, rank: Rank) {
        let setting = self.write_defaults(owner.set);
        let off: Vec<Curve> = members.iter().flat_map(|member| member.ordinary()).map(at_rest).collect();
        let ons = members.iter().map(|member| {
            let curves = off.iter().cloned().chain(member.ordinary().map(at_value)).collect();
            On { parameter: member.parameter, state: state(member.state_name(owner), setting, curves) }
        });
        let states = switch(state("Off", setting, off.clone()), ons.collect(), true);
        self.layer_of(owner, suffix, rank, states).entries = members.iter().map(|member| member.parameter).collect();
    }

    /// A toggle's layer, except that with Write Defaults off it lets go of material properties.
    fn touch_layer(&mut self, entry: &Entry) {
        let setting = self.write_defaults(entry.set);
        let lets_go = |row: &&Row| !setting && matches!(self.bound.slots[row.slot].property, Property::Material(..));
        let off = entry.ordinary().filter(|row| !lets_go(row)).map(at_rest).collect();
        let rests = entry.ordinary().filter(lets_go).map(at_rest).collect();
        let on =
            On { parameter: entry.parameter, state: state("On", setting, entry.ordinary().map(at_value).collect()) };
        self.layer_of(entry, " (touch)", Rank::Touch, switch(state("Off", setting, off), vec![on], true)).rests = rests;
    }

    /// A pin layer that blends its rows in by the entry's value.
    fn fade(&mut self, entry: &Entry, suffix: &str, rank: Rank) {
        let on = state("On", false, entry.rows.iter().map(|row| blended(row, entry.parameter)).collect());
        let states = switch(state("Off", false, Vec::new()), vec![On { parameter: entry.parameter, state: on }], false);
        self.layer_of(entry, suffix, rank, states).rests = entry.rows.iter().map(at_rest).collect();
    }

    /// The second layer, if any member pins a shape or holds the rest.
    fn pins(&mut self, owner: &Entry, members: &[&Entry]) {
        let mut ons = Vec::new();
        let mut rests = Vec::new();
        for member in
            members.iter().filter(|member| member.pinned().next().is_some() || !member.source.hold_the_rest.is_empty())
        {
            let curves = member.held.iter().cloned().chain(member.pinned().map(at_value)).collect();
            ons.push(On { parameter: member.parameter, state: state(member.state_name(owner), false, curves) });
            rests.extend(member.held.iter().map(|held| fixed(held.slot, self.bound.slots[held.slot].start)));
            rests.extend(member.pinned().map(at_rest));
        }
        if !ons.is_empty() {
            let entries = ons.iter().map(|on| on.parameter).collect();
            let draft = self.layer_of(owner, " (pin)", Rank::Pin, switch(state("Off", false, Vec::new()), ons, false));
            draft.entries = entries;
            draft.rests = rests;
        }
    }

    pub fn pause_layers(&mut self, entries: &[Entry]) {
        self.pause_layer("Blink pause", Rank::BlinkPause, entries, |entry| entry.pause_blink);
        self.pause_layer("Lip sync pause", Rank::SpeechPause, entries, |entry| entry.pause_lip_sync);
    }

    fn pause_layer(&mut self, name: &str, rank: Rank, entries: &[Entry], asks: impl Fn(&LayerEntry) -> bool) {
        let askers = entries.iter().filter(|entry| entry.source.kind.switches() && asks(entry.source));
        let askers: Vec<usize> = askers.map(|entry| entry.parameter).collect();
        if !askers.is_empty() {
            let [mut off, mut paused] = ["Off", "Paused"].map(|name| state(name, false, Vec::new()));
            off.exits = askers.iter().map(|&parameter| exit(OFF + 1, [parameter], true)).collect();
            paused.exits = vec![exit(OFF, askers, false)];
            self.draft(name.to_owned(), rank, None, vec![off, paused]);
        }
    }
}
