// A folder has `export`, and two bakes of one clip by the editor's solver: `plain.glb` with nothing switched on, which
// stands in for an Animator, and `solved.glb` with the rig looking at a point.

using System;
using System.Collections.Generic;
using System.IO;
using System.Json;
using System.Linq;
using System.Numerics;
using Rigsmith;
using Rigsmith.Core;

static partial class Tests
{
    /// <summary>In metres.</summary>
    const float Tolerance = 1e-4f;
    /// <summary>
    /// Each bone is also measured this far along its axes, so that a wrong turn of a last bone shows.
    /// </summary>
    const float Lever = 0.1f;
    const float WeightTolerance = 1e-3f;
    /// <summary>What `../test` gives as --look-at.</summary>
    static readonly Vector3 LookedAt = new Vector3(3, 2, 4);

    sealed class Recording
    {
        public Files Files;
        public string Clip;
        public List<Glb.Track> Plain, Solved;
        public float[] Times;
        public float MetresPerUnit;
    }

    struct Gap
    {
        public float Metres, Weight;

        public Gap Or(Gap other) =>
            new Gap { Metres = Math.Max(Metres, other.Metres), Weight = Math.Max(Weight, other.Weight) };
    }

    static void AgreesWithTheEditor(string folder)
    {
        var bake = new Glb(Path.Combine(folder, "solved.glb"));
        var run = new Recording
        {
            Files = new Files(Path.Combine(folder, "export")),
            Clip = ((string)Glb.List(bake.Json, "animations").Last()["name"]).Replace(" (solved)", ""),
            Plain = new Glb(Path.Combine(folder, "plain.glb")).LastAnimation(),
            Solved = bake.LastAnimation(),
        };
        // A bake's last key has the clip's end, where a clip that loops is at its start again.
        var times = run.Solved.OrderBy(track => track.Times.Length).Last().Times;
        run.Times = times.Take(times.Length - 1).ToArray();
        var rig = JsonValue.Parse(System.Text.Encoding.UTF8.GetString(run.Files.Rig));
        run.MetresPerUnit = Glb.Get(rig, "metresPerUnit") ?? 1f;
        var worst = new Gap();
        // Mirroring Z turns a model round, and only its bones' names show that. The manual says to mirror X then.
        bool hasNames = Glb.List(run.Files.Model.Json, "nodes").Any(node => node.ContainsKey("name"));
        foreach (var importer in hasNames ? new[] { Importer.GltFast, Importer.UniVrm } : new[] { Importer.GltFast })
        {
            foreach (var source in new[] { AnimationSource.Animator, AnimationSource.Rig })
            {
                var gap = Play(run, importer, source, isRunning: true);
                Check(gap.Metres < Tolerance && gap.Weight < WeightTolerance,
                    $"{folder}, {importer}, {source}: {1000 * gap.Metres} mm, {gap.Weight} of a weight");
                worst = worst.Or(gap);
            }
        }
        if (hasNames && new Model(run.Files.Model, Importer.GltFast).Root.Below.Count == 1)
        {
            // glTFast makes no root for a model with one top and no clips, so the component is on that top.
            var gap = Play(run, Importer.GltFast, AnimationSource.Rig, isRunning: true, isOnTop: true);
            Check(gap.Metres < Tolerance, $"{folder}, on its top: {1000 * gap.Metres} mm");
            worst = worst.Or(gap);
        }
        float unsolved = Play(run, Importer.GltFast, AnimationSource.Animator, isRunning: false).Metres;
        Check(unsolved > 100 * Tolerance, $"the rig does nothing in {folder}");
        Console.WriteLine($"{Path.GetFileName(folder)}: within {1000 * worst.Metres:F4} mm and {worst.Weight:F5} of a "
            + $"shape's weight over {run.Times.Length} frames; {1000 * unsolved:F0} mm without the rig");
    }

    static Gap Play(Recording run, Importer importer, AnimationSource source, bool isRunning, bool isOnTop = false)
    {
        var editor = new Model(run.Files.Model, importer);
        var model = new Model(run.Files.Model, importer);
        var hero = new Hero(model, run.Files.Export(), isOnTop ? model.Root.Below[0] : model.Root);
        Check(hero.Character.IsRunning && $"{hero.Log}" == "", $"{importer}: {hero.Log}");
        hero.Root.Local = editor.Root.Local = new Trs(new Float3(2, 0.5f, -1), Yaw(1), new Float3(1, 1, 1));
        var target = Vector3.Transform(editor.Mirrored(LookedAt), editor.Root.Matrix);
        if (source == AnimationSource.Rig) hero.Character.Play(run.Clip);
        hero.Instance.SkipEasing();
        var worst = new Gap();
        for (int frame = 0; frame < run.Times.Length; frame++)
        {
            editor.Animate(run.Solved, frame);
            if (source == AnimationSource.Animator) hero.Model.Animate(run.Plain, frame);
            hero.Character.Follow(new Targets { Look = target.Plain(), LookWeight = 1 });
            if (isRunning) hero.Character.Update(frame == 0 ? 0 : run.Times[frame] - run.Times[frame - 1], source);
            worst = worst.Or(Between(editor, hero.Model, run.MetresPerUnit));
        }
        return worst;
    }

    static Gap Between(Model first, Model second, float metresPerUnit)
    {
        var gap = new Gap();
        foreach (int node in Enumerable.Range(0, first.Nodes.Length).Where(node => first.Nodes[node] != null))
        {
            Matrix4x4 a = first.Nodes[node].Matrix, b = second.Nodes[node].Matrix;
            foreach (var axis in new[] { Vector3.Zero, Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ })
            {
                // A bone's own units are its armature's, which may be centimetres.
                float length = Vector3.TransformNormal(axis, a).Length();
                var point = length == 0 ? axis : axis * Lever / (length * metresPerUnit);
                float apart = Vector3.Distance(Vector3.Transform(point, a), Vector3.Transform(point, b));
                gap.Metres = Math.Max(gap.Metres, metresPerUnit * apart);
            }
            var weights = first.Meshes[node].SelectMany(mesh => mesh.Weights)
                .Zip(second.Meshes[node].SelectMany(mesh => mesh.Weights),
                (x, y) => Math.Abs(x - y) / first.FullWeight);
            gap.Weight = weights.Aggregate(gap.Weight, Math.Max);
        }
        return gap;
    }
}
