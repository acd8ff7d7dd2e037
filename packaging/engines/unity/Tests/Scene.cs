// A scene with no engine: what Core/Scene.cs asks for, as plain objects.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Rigsmith;
using Rigsmith.Core;

sealed class Node : ISceneNode
{
    public readonly List<Node> Below = new List<Node>();
    public Node Parent;
    Trs local = Places.Identity;

    public Node(string name, Node parent = null)
    {
        Name = name;
        Parent = parent;
        parent?.Below.Add(this);
    }

    public string Name { get; set; }
    public bool Exists { get; set; } = true;
    public IEnumerable<ISceneNode> Children => Below;
    public ISceneMesh Mesh { get; set; }

    /// <summary>Like Unity's, it normalises a rotation, and throws once it has been destroyed.</summary>
    public Trs Local
    {
        get => Exists ? local : throw new InvalidOperationException($"{Name} has been destroyed");
        set => Set(value, isRotation: true);
    }

    /// <summary>Setting a position or a scale leaves the rotation's bits alone.</summary>
    public void Set(Trs value, bool isRotation)
    {
        var kept = Local.Rotation;
        local = value;
        local.Rotation = isRotation ? Quaternion.Normalize(value.Rotation.Turn()).Plain() : kept;
    }

    public Trs World
    {
        get => Parent == null ? Local : Parent.World.Times(Local);
        set => Local = Parent == null ? value : value.Within(Parent.World);
    }

    /// <summary>To the world, with any scale, and by other arithmetic than the package's.</summary>
    public Matrix4x4 Matrix =>
        Matrix4x4.CreateScale(Local.Scale.Vector()) * Matrix4x4.CreateFromQuaternion(Local.Rotation.Turn())
        * Matrix4x4.CreateTranslation(Local.Position.Vector()) * (Parent?.Matrix ?? Matrix4x4.Identity);

    public Vector3 Position => Matrix.Translation;

    public IEnumerable<Node> All => new[] { this }.Concat(Below.SelectMany(child => child.All));

    public Node Find(string name) => All.First(node => node.Name == name);

    public void MoveTo(Vector3 position) => Local = new Trs(position.Plain(), Local.Rotation, Local.Scale);

    /// <summary>A <see cref="Mover"/>, for a node with no parent.</summary>
    public void Move(Float3 move, Rotation turn) => Local = new Trs(
        (Local.Position.Vector() + move.Vector()).Plain(), (turn.Turn() * Local.Rotation.Turn()).Plain(), Local.Scale);
}

sealed class Mesh : ISceneMesh
{
    public readonly float[] Weights;
    public bool IsHidden;

    public Mesh(IEnumerable<string> names, float fullWeight)
    {
        Shapes = names.Select(name => new SceneShape { Name = name, FullWeight = fullWeight }).ToArray();
        Weights = new float[Shapes.Count];
    }

    public bool Exists { get; set; } = true;
    public IReadOnlyList<SceneShape> Shapes { get; }

    public int IndexOf(string name) => Shapes.Select(shape => shape.Name).ToList().IndexOf(name);
    public float Weight(int shape) => Weights[shape];
    public void SetWeight(int shape, float weight) => Weights[shape] = weight;
    public void SetHidden(bool isHidden) => IsHidden = isHidden;
}

/// <summary>A level rectangle, which may move and turn about Y.</summary>
sealed class Slab
{
    public Vector3 Centre;
    public float Yaw, Width = 100, Depth = 100;
    public bool Exists = true, CanMove;

    public Trs Place => new Trs(
        Centre.Plain(), Quaternion.CreateFromAxisAngle(Vector3.UnitY, Yaw).Plain(), new Float3(1, 1, 1));

    public Vector3 Within(Vector3 point) => Trs.At(point.Plain()).Within(Place).Position.Vector();

    public bool Covers(Vector3 point) =>
        Exists && Math.Abs(Within(point).X) <= Width / 2 && Math.Abs(Within(point).Z) <= Depth / 2;
}

sealed class Level : IGround
{
    public readonly List<Slab> Slabs = new List<Slab>();

    public static Level Flat(float height = 0) =>
        new Level { Slabs = { new Slab { Centre = height * Vector3.UnitY } } };

    /// <summary>The highest that is under a point.</summary>
    public Slab Under(Vector3 point)
    {
        Slab highest = null;
        foreach (var slab in Slabs)
            if (slab.Centre.Y <= point.Y && !(highest?.Centre.Y >= slab.Centre.Y) && slab.Covers(point)) highest = slab;
        return highest;
    }

    public float HeightAt(Vector3 point) => Under(new Vector3(point.X, 1000, point.Z)).Centre.Y;

    public GroundHit? Cast(Probe probe)
    {
        var slab = Under(probe.Origin.Vector());
        if (slab == null || probe.Origin.Y - slab.Centre.Y > probe.Length) return null;
        var point = new Float3(probe.Origin.X, slab.Centre.Y, probe.Origin.Z);
        return new GroundHit { Point = point, Normal = new Float3(0, 1, 0), Floor = slab, CanMove = slab.CanMove };
    }

    /// <summary>With the scale of a stretched cube.</summary>
    public Trs? PlaceOf(object floor)
    {
        var slab = (Slab)floor;
        if (!slab.Exists) return null;
        return new Trs(slab.Place.Position, slab.Place.Rotation, new Float3(slab.Width, 0.1f, slab.Depth));
    }

    public void CatchUp() { }
}

sealed class Log : ILog
{
    public readonly List<string> Errors = new List<string>(), Warnings = new List<string>();

    public void Error(string message) => Errors.Add(message);
    public void Warning(string message) => Warnings.Add(message);

    public override string ToString() => string.Join("\n", Errors.Concat(Warnings));
}
