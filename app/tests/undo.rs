//! Random edits, undos and redos in every workspace, through whatever widgets it has.

use std::collections::HashMap;

use eframe::egui::{Event, Key, Modifiers, Rect, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use fastrand::Rng;

use crate::driver::Driver;

const WORKSPACES: [Key; 7] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7];
const CONTROLS: [Role; 6] =
    [Role::Button, Role::CheckBox, Role::ComboBox, Role::Slider, Role::SpinButton, Role::TextInput];

#[derive(Clone, Debug, PartialEq)]
struct Widget {
    role: Role,
    label: String,
    rect: Rect,
}

impl Widget {
    /// Fifty buttons that start with "Role" are one kind, so that they do not crowd out a lone field.
    fn kind(&self) -> (Role, Option<String>) {
        (self.role, self.label.split(' ').next().map(str::to_owned))
    }
}

/// Every control that can be used, but for the top bar's, which leave the workspace or the document.
fn widgets(editor: &Driver) -> Vec<Widget> {
    let (top, screen) = (editor.node(Role::Button, "File", 0).rect().bottom(), editor.harness.ctx.content_rect());
    let nodes = editor.harness.query_all_by(|node| CONTROLS.contains(&node.role()) && !node.is_disabled());
    let widgets = nodes.filter(|node| node.accesskit_node().bounding_box().is_some()).map(|node| {
        let access = node.accesskit_node();
        Widget { role: access.role(), label: access.label().unwrap_or_default(), rect: node.rect() }
    });
    widgets.filter(|widget| widget.rect.center().y > top && screen.contains(widget.rect.center())).collect()
}

/// Does one gesture with a widget, and leaves no list or dialog open.
fn act(editor: &mut Driver, widget: &Widget, random: &mut Rng) {
    let (centre, before) = (widget.rect.center(), widgets(editor));
    let by = [random.f32() * 80.0 - 40.0, random.f32() * 40.0 - 20.0];
    let is_handle = editor.harness.get_by_label("Viewport").rect().contains(centre) && widget.rect.width() < 20.0;
    let is_number = widget.role == Role::SpinButton;
    let drags = widget.role == Role::Slider || is_handle || is_number && random.bool();
    editor.drag(centre, if drags { by } else { [0.0; 2] });
    let context = editor.harness.ctx.clone();
    let has_dialog = context.memory(|memory| memory.top_modal_layer().is_some());
    if context.any_popup_open() && !has_dialog {
        let options =
            widgets(editor).into_iter().filter(|widget| widget.role == Role::Button && !before.contains(widget));
        if let Some(option) = random.choice(options.take(8).collect::<Vec<_>>()) {
            editor.drag(option.rect.center(), [0.0; 2]);
        }
    } else if context.text_edit_focused() && !has_dialog && widget.label != "Search" {
        editor.type_over(&format!("{}", random.u8(..20)));
    }
    // Once for a field's focus, and once for the dialog that it is in.
    while context.any_popup_open()
        || context.memory(|memory| memory.top_modal_layer().is_some() || memory.focused().is_some())
    {
        editor.press(Modifiers::NONE, Key::Escape);
    }
}

/// What the rig's file must be after each step, and which step the editor is at.
struct History {
    texts: Vec<String>,
    at: usize,
    log: Vec<String>,
}

impl History {
    fn travel(&mut self, editor: &mut Driver, to: usize) {
        while self.at != to {
            let is_back = to < self.at;
            editor.press(Modifiers::COMMAND, if is_back { Key::Z } else { Key::Y });
            self.at = if is_back { self.at - 1 } else { self.at + 1 };
            self.log.push(if is_back { "undo" } else { "redo" }.to_owned());
            let text = editor.rig().to_json();
            let differing = text.lines().zip(self.texts[self.at].lines()).find(|(now, wanted)| now != wanted);
            assert!(text == self.texts[self.at], "{differing:?} after:\n{}", self.log.join("\n"));
        }
    }

    /// True if the rig has changed.
    fn note(&mut self, editor: &Driver, what: String) -> bool {
        let text = editor.rig().to_json();
        let is_edit = text != self.texts[self.at];
        self.log.push(format!("{what}{}", if is_edit { ": an edit" } else { "" }));
        if is_edit {
            self.at += 1;
            self.texts.truncate(self.at);
            self.texts.push(text);
        }
        is_edit
    }
}

fn walk(seed: u64, gestures: usize) {
    let (mut editor, mut random) = (Driver::demo(), Rng::with_seed(seed));
    // A walk may open egui's colour picker, whose Copy button takes its sign from the system's fonts.
    editor.harness.ctx.set_missing_glyph_policy(eframe::egui::MissingGlyphPolicy::Tofu);
    editor.click("Pause");
    let mut history = History { texts: vec![editor.rig().to_json()], at: 0, log: vec![format!("seed {seed}")] };
    for key in WORKSPACES {
        let (mut tried, mut edits, mut has_fields) = (HashMap::new(), 0, false);
        for _ in 0..gestures {
            editor.press(Modifiers::COMMAND, key);
            assert!(!history.note(&editor, format!("workspace {key:?}")), "entering a workspace is no edit");
            let panel = editor.harness.get_by_label("Viewport").rect();
            let is_in_panel =
                |widget: &Widget| widget.rect.left() > panel.right() && widget.rect.top() < panel.bottom();
            let mut all = widgets(&editor);
            has_fields |= all.iter().any(|widget| is_in_panel(widget) && widget.role != Role::Button);
            random.shuffle(&mut all);
            // Mostly the workspace's own widgets, and the kinds that have been tried least.
            let stays = random.u8(..4) > 0;
            let widget =
                all.iter().min_by_key(|widget| (stays && !is_in_panel(widget), tried.get(&widget.kind()))).unwrap();
            *tried.entry(widget.kind()).or_insert(0) += 1;
            act(&mut editor, widget, &mut random);
            edits += usize::from(history.note(&editor, format!("{:?} \"{}\"", widget.role, widget.label)));
            if random.u8(..4) == 0 {
                let to = random.usize(history.at.saturating_sub(3)..history.texts.len());
                history.travel(&mut editor, to);
                let to = random.usize(history.at..history.texts.len());
                history.travel(&mut editor, to);
            }
        }
        assert!(edits > 0 || !has_fields, "no edit reached workspace {key:?}:\n{}", history.log.join("\n"));
    }
    history.travel(&mut editor, 0);
    assert!(!editor.session().document.can_undo() && !editor.session().document.is_changed());
    history.travel(&mut editor, history.texts.len() - 1);
    assert!(!editor.session().document.can_redo());
}

#[test]
fn random_edits_undos_and_redos_return_to_the_same_bytes() {
    let seeds = std::env::var("RIGSMITH_UNDO_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    (0..seeds).for_each(|seed| walk(seed, 30));
}

#[test]
fn each_field_is_a_step_however_it_is_left() {
    let mut editor = Driver::new();
    editor.click("Contact");
    let mut rigs = vec![editor.rig()];
    for field in [Some("Bottom"), Some("Back"), None] {
        match field {
            Some(label) => editor.drag(editor.node(Role::SpinButton, label, 0).rect().center(), [0.0; 2]),
            None => editor.press(Modifiers::NONE, Key::Tab),
        }
        // Past the button that resets the field.
        if !editor.harness.ctx.text_edit_focused() {
            editor.press(Modifiers::NONE, Key::Tab);
        }
        for digit in ["1", "7"] {
            editor.harness.event(Event::Text(digit.to_owned()));
            editor.settle();
        }
        rigs.push(editor.rig());
    }
    editor.press(Modifiers::NONE, Key::Enter);
    for rig in rigs.iter().rev().skip(1) {
        assert_ne!(editor.rig(), *rig);
        editor.press(Modifiers::COMMAND, Key::Z);
        assert!(editor.rig() == *rig);
    }
}
