//! What a frame of the editor costs with a character of 250 bones, drawing aside: the panels, the overlays, the solve
//! and egui's triangles. There is no OpenGL context, so the character is not drawn.

use std::time::Instant;

use eframe::App;
use eframe::egui::{self, Event, Key, Modifiers};
use rigsmith::editor::Editor;
use rigsmith_core::internal::gltf::Document;
use rigsmith_studio::glb::Writer;
use rigsmith_studio::project::Project;
use serde_json::{Value, json};

const BONES: usize = 250;
/// The bones of one strand of the skirt.
const STRAND: usize = 8;
const FRAMES: usize = 400;
const WORKSPACES: [(&str, Key); 7] = [
    ("Setup", Key::Num1),
    ("IK Compensation", Key::Num2),
    ("Poser", Key::Num3),
    ("Contact", Key::Num4),
    ("Motion", Key::Num5),
    ("Face", Key::Num6),
    ("Layers", Key::Num7),
];

fn push(list: &mut Value, item: Value) -> usize {
    let list = list.as_array_mut().expect("a list");
    list.push(item);
    list.len() - 1
}

/// The mannequin with a skirt of bones that every clip moves.
fn character() -> anyhow::Result<Vec<u8>> {
    let mut document = Document::parse(&rigsmith_assets::mannequin(), None)?;
    let json = &mut document.json;
    let named = |node: &Value| node["name"] == "hips";
    let hips = json["nodes"].as_array().into_iter().flatten().position(named).expect("the hips");
    let (mut skirt, mut parent) = (Vec::new(), hips);
    for index in 0..BONES - json["skins"][0]["joints"].as_array().map_or(0, Vec::len) {
        let (sin, cos) = ((index / STRAND) as f32).sin_cos();
        let node =
            json!({ "name": format!("skirt {index}"), "translation": [0.03 * sin, -0.05, 0.03 * cos], "children": [] });
        let node = push(&mut json["nodes"], node);
        push(&mut json["nodes"][if index % STRAND == 0 { hips } else { parent }]["children"], node.into());
        skirt.push(node);
        parent = node;
    }
    for clip in json["animations"].as_array_mut().into_iter().flatten() {
        let mut channels = clip["channels"].as_array().into_iter().flatten();
        let Some(sampler) =
            channels.find(|channel| channel["target"]["path"] == "rotation").map(|channel| channel["sampler"].clone())
        else {
            continue;
        };
        for node in &skirt {
            push(&mut clip["channels"], json!({ "sampler": sampler, "target": { "node": node, "path": "rotation" } }));
        }
    }
    push(&mut json["skins"], json!({ "joints": skirt }));
    Ok(Writer::new(&document)?.finish())
}

struct Window {
    context: egui::Context,
    editor: Editor,
    frames: u32,
}

impl Window {
    /// The milliseconds that it took.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        self.frames += 1;
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1920.0, 1080.0))),
            time: Some(f64::from(self.frames) / 60.0),
            events,
            ..Default::default()
        };
        let (mut frame, start) = (eframe::Frame::_new_kittest(), Instant::now());
        let mut output = self.context.run_ui(input, |ui| self.editor.ui(ui, &mut frame));
        std::hint::black_box(self.context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point));
        output.textures_delta.clear();
        start.elapsed().as_secs_f64() * 1e3
    }

    fn settle(&mut self, events: Vec<Event>) {
        self.frame(events);
        for _ in 0..30 {
            while self.editor.is_busy() {
                std::thread::sleep(std::time::Duration::from_millis(10));
                self.frame(Vec::new());
            }
            self.frame(Vec::new());
        }
    }

    /// The median frame, and the one that 19 in 20 are faster than.
    fn measure(&mut self, is_editing: bool) -> String {
        // An edit is a drag: the button stays down, here on the empty middle of the status line.
        let (pos, button, modifiers) = (egui::pos2(900.0, 1070.0), egui::PointerButton::Primary, Modifiers::NONE);
        self.frame(vec![Event::PointerButton { pos, button, pressed: is_editing, modifiers }]);
        let mut times: Vec<f64> = (0..FRAMES)
            .map(|index| {
                if is_editing && let Some(session) = &mut self.editor.session {
                    session.document.rig().hold.left_hand.weight = 1.0 - index as f32 * 1e-4;
                }
                self.frame(Vec::new())
            })
            .collect();
        self.frame(vec![Event::PointerButton { pos, button, pressed: false, modifiers }]);
        times.sort_by(f64::total_cmp);
        format!("{:.2} ({:.2})", times[FRAMES / 2], times[FRAMES * 19 / 20])
    }
}

fn main() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let (model, path) = (folder.path().join("dancer.glb"), folder.path().join("dancer.rig.json"));
    std::fs::write(&model, character()?)?;
    let mut project = Project::import(&model.to_string_lossy(), rigsmith::builtin::library())?.0;
    let request = rigsmith::grip_batch::Request {
        prop: "builtin:bottle".to_owned(),
        side: rigsmith_core::Side::Right,
        gesture: None,
        name: None,
        size: None,
        point: None,
        near: None,
    };
    let grips = rigsmith::grip_batch::run(&mut project, &[request], &|_| true);
    let rig = &mut project.rig;
    (rig.hold.enabled, rig.hold.left_hand.weight, rig.contact.feet.enabled) = (true, 1.0, true);
    (rig.scene.clip, rig.scene.look_at) = (Some("walk".to_owned()), Some([1.0, 1.5, 1.0]));
    (rig.scene.grips, rig.scene.surfaces) = (vec![grips[0].name.clone()], vec![Default::default()]);
    project.save(&path)?;

    let context = egui::Context::default();
    let editor = Editor::new(&eframe::CreationContext::_new_kittest(context.clone()), Some(path));
    let mut window = Window { context, editor, frames: 0 };
    window.settle(Vec::new());
    println!("{} nodes at 1920x1080, walking with gaze, a hold, a grip and foot contact", project.skeleton().len());
    println!("{:16} {:>14} {:>14}   ms a frame: median (95th percentile)", "", "playing", "and editing");
    for (name, key) in WORKSPACES {
        let modifiers = Modifiers::COMMAND;
        window.settle(vec![Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }]);
        println!("{name:16} {:>14} {:>14}", window.measure(false), window.measure(true));
    }
    Ok(())
}
