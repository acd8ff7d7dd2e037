//! An FBX scene: objects, their properties, and the connections between them.

use glam::{Affine3A, Mat4, Vec3};

use super::record::{Field, Record, binary_file, text_file};

pub const TRANSLATION: &str = "Lcl Translation";
/// In degrees, about X first.
pub const ROTATION: &str = "Lcl Rotation";
pub const SCALING: &str = "Lcl Scaling";

const TICKS_A_SECOND: f64 = 46_186_158_000.0;
const LINEAR_KEYS: i32 = 4;

/// An object's place in the file, counting from one.
#[derive(Clone, Copy)]
pub struct Id(usize);

pub const ROOT: Id = Id(0);

#[derive(Clone, Copy)]
pub struct Take {
    layer: Id,
}

#[derive(Clone, Default)]
pub struct Fbx {
    settings: Vec<Record>,
    /// The first child of each is its list of properties.
    objects: Vec<Record>,
    connections: Vec<Record>,
}

fn property(name: &str, values: impl IntoIterator<Item = Field>) -> Record {
    Record::new("P", [name, "", "", "A"].map(Field::from).into_iter().chain(values))
}

fn ticks(seconds: f32) -> i64 {
    (f64::from(seconds) * TICKS_A_SECOND) as i64
}

fn layer(name: &'static str, mapping: &str, values: Record) -> Record {
    Record::new(name, [Field::Integer(0)]).with([
        Record::new("MappingInformationType", [mapping.into()]),
        Record::new("ReferenceInformationType", ["Direct".into()]),
        values,
    ])
}

impl Fbx {
    /// An empty scene with +Y up, whose unit is this many centimetres.
    pub fn with_unit(centimetres: f64) -> Self {
        Self { settings: vec![property("UnitScaleFactor", [Field::Real(centimetres)])], ..Self::default() }
    }

    pub fn in_metres() -> Self {
        Self::with_unit(100.0)
    }

    /// Which of the file's directions are up, to the front and to the right.
    pub fn set_axes(&mut self, up: Vec3, front: Vec3, right: Vec3) {
        for (name, axis) in [("UpAxis", up), ("FrontAxis", front), ("CoordAxis", right)] {
            self.settings.push(property(name, [Field::Integer(axis.abs().max_position() as i64)]));
            self.settings.push(property(&format!("{name}Sign"), [Field::Integer(axis.element_sum() as i64)]));
        }
    }

    pub fn object(&mut self, class: &'static str, name: &str, kind: &str) -> Id {
        let id = self.objects.len() + 1;
        let fields = [Field::Integer(id as i64), Field::Name { class, name: name.to_owned() }, kind.into()];
        self.objects.push(Record::new(class, fields).with([Record::new("Properties70", [])]));
        Id(id)
    }

    pub fn add(&mut self, object: Id, name: &'static str, value: Field) {
        self.objects[object.0 - 1].children.push(Record::new(name, [value]));
    }

    fn add_property(&mut self, object: Id, name: &str, values: impl IntoIterator<Item = Field>) {
        self.objects[object.0 - 1].children[0].children.push(property(name, values));
    }

    pub fn set(&mut self, object: Id, name: &str, numbers: &[f32]) {
        self.add_property(object, name, numbers.iter().map(|&number| Field::Real(number.into())));
    }

    pub fn set_integer(&mut self, object: Id, name: &str, number: i64) {
        self.add_property(object, name, [Field::Integer(number)]);
    }

    pub fn connect(&mut self, child: Id, parent: Id) {
        let fields = ["OO".into(), Field::Integer(child.0 as i64), Field::Integer(parent.0 as i64)];
        self.connections.push(Record::new("C", fields));
    }

    pub fn connect_to_property(&mut self, child: Id, parent: Id, name: &str) {
        let fields = ["OP".into(), Field::Integer(child.0 as i64), Field::Integer(parent.0 as i64), name.into()];
        self.connections.push(Record::new("C", fields));
    }

    /// `kind` is `Null`, `LimbNode`, `Camera`, `Light` or `LodGroup`.
    pub fn node(&mut self, name: &str, kind: &str, parent: Id) -> Id {
        let (node, attribute) = (self.object("Model", name, kind), self.object("NodeAttribute", "", kind));
        self.connect(node, parent);
        self.connect(attribute, node);
        node
    }

    pub fn bone(&mut self, name: &str, parent: Id, at: [f32; 3]) -> Id {
        let bone = self.node(name, "LimbNode", parent);
        self.set(bone, TRANSLATION, &at);
        bone
    }

    /// A vertex's X and Y are also its U and V.
    pub fn geometry<const N: usize>(&mut self, points: &[Vec3], polygons: &[[u32; N]]) -> Id {
        let geometry = self.object("Geometry", "", "Mesh");
        let mut corners: Vec<i32> = polygons.as_flattened().iter().map(|&corner| corner as i32).collect();
        corners.iter_mut().skip(N - 1).step_by(N).for_each(|last| *last = !*last);
        self.add(geometry, "Vertices", Field::reals(points.iter().flat_map(Vec3::to_array)));
        self.add(geometry, "PolygonVertexIndex", Field::Integers(corners));
        let uvs = Record::new("UV", [Field::reals(points.iter().flat_map(|point| [point.x, point.y]))]);
        let materials = Record::new("Materials", [Field::Integers(vec![0])]);
        let layers = [layer("LayerElementUV", "ByVertice", uvs), layer("LayerElementMaterial", "AllSame", materials)];
        self.objects[geometry.0 - 1].children.extend(layers);
        geometry
    }

    /// One for each vertex.
    pub fn add_normals(&mut self, geometry: Id, normals: impl Iterator<Item = Vec3>) {
        let normals = Record::new("Normals", [Field::reals(normals.flat_map(|normal| normal.to_array()))]);
        self.objects[geometry.0 - 1].children.push(layer("LayerElementNormal", "ByVertice", normals));
    }

    /// From the origin to (1, 1, 0), facing +Z.
    pub fn square(&mut self) -> Id {
        self.geometry(&[Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Y, Vec3::Y], &[[0, 1, 2, 3]])
    }

    pub fn mesh(&mut self, name: &str, parent: Id, geometry: Id) -> Id {
        let node = self.object("Model", name, "Mesh");
        self.connect(node, parent);
        self.connect(geometry, node);
        node
    }

    pub fn skin(&mut self, geometry: Id) -> Id {
        let skin = self.object("Deformer", "", "Skin");
        self.connect(skin, geometry);
        skin
    }

    /// Binds vertices, each with its weight, to a bone. The mesh was at the origin then.
    pub fn bind(&mut self, skin: Id, bone: Id, world_from_bone: Affine3A, weights: &[(i32, f32)]) {
        let cluster = self.object("Deformer", "", "Cluster");
        self.add(cluster, "Indexes", Field::Integers(weights.iter().map(|&(vertex, _)| vertex).collect()));
        self.add(cluster, "Weights", Field::reals(weights.iter().map(|&(_, weight)| weight)));
        self.add(cluster, "Transform", Field::reals(Mat4::from(world_from_bone.inverse()).to_cols_array()));
        self.add(cluster, "TransformLink", Field::reals(Mat4::from(world_from_bone).to_cols_array()));
        self.connect(cluster, skin);
        self.connect(bone, cluster);
    }

    /// A blend channel that moves the first vertex: by each offset at the percentage beside it.
    pub fn shape(&mut self, name: &str, geometry: Id, targets: &[(f32, Vec3)]) -> Id {
        let deformer = self.object("Deformer", "", "BlendShape");
        let channel = self.object("Deformer", name, "BlendShapeChannel");
        self.add(channel, "DeformPercent", Field::Real(0.0));
        self.add(channel, "FullWeights", Field::reals(targets.iter().map(|&(percent, _)| percent)));
        self.connect(deformer, geometry);
        self.connect(channel, deformer);
        for (_, offset) in targets {
            let shape = self.object("Geometry", name, "Shape");
            self.add(shape, "Indexes", Field::Integers(vec![0]));
            self.add(shape, "Vertices", Field::reals(offset.to_array()));
            self.connect(shape, channel);
        }
        channel
    }

    pub fn material(&mut self, name: &str, mesh: Id) -> Id {
        let material = self.object("Material", name, "");
        self.add(material, "ShadingModel", "phong".into());
        self.connect(material, mesh);
        material
    }

    /// The file is embedded if it has content.
    pub fn texture(&mut self, material: Id, slot: &str, path: &str, content: Option<Vec<u8>>) {
        let (texture, video) = (self.object("Texture", "", ""), self.object("Video", "", "Clip"));
        self.add(texture, "RelativeFilename", path.into());
        self.add(video, "RelativeFilename", path.into());
        if let Some(content) = content {
            self.add(video, "Content", Field::Bytes(content));
        }
        self.connect(video, texture);
        self.connect_to_property(texture, material, slot);
    }

    pub fn take(&mut self, name: &str, seconds: std::ops::Range<f32>) -> Take {
        let (stack, layer) = (self.object("AnimationStack", name, ""), self.object("AnimationLayer", "Base", ""));
        self.set_integer(stack, "LocalStart", ticks(seconds.start));
        self.set_integer(stack, "LocalStop", ticks(seconds.end));
        self.connect(layer, stack);
        Take { layer }
    }

    /// Linear keys for a property of one number or of three.
    pub fn key<const N: usize>(&mut self, take: Take, object: Id, name: &str, times: &[f32], values: &[[f32; N]]) {
        let curves = self.object("AnimationCurveNode", "", "");
        self.connect(curves, take.layer);
        self.connect_to_property(curves, object, name);
        for (component, axis) in ["d|X", "d|Y", "d|Z"].into_iter().enumerate().take(N) {
            let curve = self.object("AnimationCurve", "", "");
            self.add(curve, "KeyTime", Field::Times(times.iter().map(|&time| ticks(time)).collect()));
            self.add(curve, "KeyValueFloat", Field::Floats(values.iter().map(|value| value[component]).collect()));
            self.add(curve, "KeyAttrFlags", Field::Integers(vec![LINEAR_KEYS]));
            self.add(curve, "KeyAttrDataFloat", Field::Floats(vec![0.0; 4]));
            self.add(curve, "KeyAttrRefCount", Field::Integers(vec![times.len() as i32]));
            self.connect_to_property(curve, curves, axis);
        }
    }

    /// Every object and connection, to be damaged.
    pub fn records_mut(&mut self) -> impl Iterator<Item = &mut Record> {
        self.settings.iter_mut().chain(&mut self.objects).chain(&mut self.connections)
    }

    fn sections(&self) -> [Record; 4] {
        [
            Record::new("FBXHeaderExtension", []).with([Record::new("FBXVersion", [Field::Integer(7400)])]),
            Record::new("GlobalSettings", []).with([Record::new("Properties70", []).with(self.settings.clone())]),
            Record::new("Objects", []).with(self.objects.clone()),
            Record::new("Connections", []).with(self.connections.clone()),
        ]
    }

    pub fn binary(&self) -> Vec<u8> {
        binary_file(&self.sections())
    }

    pub fn text(&self) -> Vec<u8> {
        text_file(&self.sections())
    }
}
