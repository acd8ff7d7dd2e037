using System.Collections.Generic;
using System.Json;
using System.Linq;
using System.Numerics;
using Rigsmith;
using Rigsmith.Core;

/// <summary>Our model of what Unity's importers make of a glTF, from reading their sources.</summary>
enum Importer
{
    /// <summary>
    /// Mirrors X. Names an unnamed node after its mesh or its number, and numbers siblings of one name. Shapes go to 1.
    /// The primitives after a mesh's first may be objects of their own, and here always are.
    /// </summary>
    GltFast,
    /// <summary>
    /// For VRM 0.x and, by default, GLB: mirrors Z. An unnamed node has its number. Shapes go to 100.
    /// </summary>
    UniVrm,
}

/// <summary>A GLB as an importer lays it out under a root.</summary>
sealed class Model
{
    public readonly Node Root = new Node("Hero");
    /// <summary>By their numbers in the file. Null for one that is not in its scene.</summary>
    public readonly Node[] Nodes;
    /// <summary>For each node, the meshes that draw it.</summary>
    public readonly List<Mesh>[] Meshes;
    readonly JsonValue json;
    readonly Importer importer;

    public Model(Glb file, Importer importer)
    {
        json = file.Json;
        this.importer = importer;
        Nodes = new Node[Glb.List(json, "nodes").Length];
        Meshes = Nodes.Select(_ => new List<Mesh>()).ToArray();
        foreach (int top in Glb.List(json["scenes"][(int)(Glb.Get(json, "scene") ?? 0)], "nodes")) Add(top, Root);
    }

    public float FullWeight => importer == Importer.GltFast ? 1 : 100;

    public Vector3 Mirrored(Vector3 v) =>
        importer == Importer.GltFast ? new Vector3(-v.X, v.Y, v.Z) : new Vector3(v.X, v.Y, -v.Z);

    Rotation Mirrored(Quaternion q) =>
        importer == Importer.GltFast ? new Rotation(q.X, -q.Y, -q.Z, q.W) : new Rotation(-q.X, -q.Y, q.Z, q.W);

    /// <summary>Does what an Animator does: writes what the clip has curves for, and nothing else.</summary>
    public void Animate(IEnumerable<Glb.Track> tracks, int frame)
    {
        foreach (var track in tracks)
            if (Nodes[track.Node] != null) Set(track.Node, track.Path, track.At(frame));
    }

    void Set(int node, string path, float[] n)
    {
        if (n == null) return;
        var local = Nodes[node].Local;
        switch (path)
        {
            case "translation": local.Position = Mirrored(new Vector3(n[0], n[1], n[2])).Plain(); break;
            case "rotation": local.Rotation = Mirrored(new Quaternion(n[0], n[1], n[2], n[3])); break;
            case "scale": local.Scale = new Float3(n[0], n[1], n[2]); break;
            case "weights":
                foreach (var mesh in Meshes[node])
                    n.Select(weight => FullWeight * weight).ToArray().CopyTo(mesh.Weights, 0);
                return;
        }
        Nodes[node].Set(local, isRotation: path == "rotation");
    }

    void Add(int number, Node parent)
    {
        var source = json["nodes"][number];
        var mesh = source.ContainsKey("mesh") ? json["meshes"][(int)source["mesh"]] : null;
        var node = Nodes[number] = new Node(NameOf(number, mesh, parent), parent);
        foreach (string path in new[] { "translation", "rotation", "scale" })
            Set(number, path, Glb.Numbers(source, path));
        var m = Glb.Numbers(source, "matrix");
        if (m != null)
        {
            var matrix = new Matrix4x4(
                m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8], m[9], m[10], m[11], m[12], m[13], m[14], m[15]);
            Matrix4x4.Decompose(matrix, out var scale, out var rotation, out var position);
            node.Local = new Trs(Mirrored(position).Plain(), Mirrored(rotation), scale.Plain());
        }
        if (mesh != null) AddMesh(number, mesh);
        Set(number, "weights", Glb.Numbers(source, "weights") ?? Glb.Numbers(mesh, "weights"));
        foreach (int child in Glb.List(source, "children")) Add(child, node);
    }

    string NameOf(int number, JsonValue mesh, Node parent)
    {
        string given = Glb.Get(json["nodes"][number], "name") ?? "";
        if (importer == Importer.UniVrm) return given != "" ? given : $"{number}";
        string stem = given != "" ? given : (string)(Glb.Get(mesh, "name") ?? $"Node-{number}"), name = stem;
        for (int next = 0; parent.Below.Any(sibling => sibling.Name == name); next++) name = $"{stem}_{next}";
        return name;
    }

    void AddMesh(int number, JsonValue mesh)
    {
        var primitives = Glb.List(mesh, "primitives");
        var given = Glb.List(Glb.Get(mesh, "extras") ?? Glb.Get(primitives[0], "extras"), "targetNames");
        var names = Glb.List(primitives[0], "targets")
            .Select((_, place) => place < given.Length ? (string)given[place] : $"{place}");
        for (int part = 0; part < (importer == Importer.GltFast ? primitives.Length : 1); part++)
        {
            string name = Glb.Get(mesh, "name") ?? "Primitive";
            var holder = part == 0 ? Nodes[number] : new Node($"{name}_{part}", Nodes[number]);
            var drawn = new Mesh(names, FullWeight);
            holder.Mesh = drawn;
            Meshes[number].Add(drawn);
        }
    }
}
