// Plays the run that rig-core/capi/tests/recording.rs records, as a left-handed engine would: with its own copy of the
// skeleton, and every point mirrored. Usage: Replay RIG CALLS FRAMES

using System;
using System.Globalization;
using System.IO;
using System.Linq;
using Rigsmith;

static class Replay
{
    static void Main(string[] arguments)
    {
        var exported = Solver.Load(arguments[0]);
        var solver = exported.ForSkeleton(Enumerable.Range(0, exported.BoneCount).Select(exported.Bone).ToArray());
        var hero = solver.Instance();
        var inputs = new Inputs();
        using (var frames = new BinaryWriter(File.Create(arguments[2])))
        {
            foreach (var fields in File.ReadLines(arguments[1]).Select(line => line.Split('\t')))
            {
                var numbers = fields.Skip(2).Select(text => float.Parse(text, CultureInfo.InvariantCulture));
                if (fields[0] == "frame") WriteFrame(solver, hero, frames);
                else Call(hero, inputs, fields[0], fields[1], numbers.ToArray());
            }
        }
    }

    static void Call(Instance hero, Inputs inputs, string verb, string name, float[] n)
    {
        var point = new Float3(-n[0], n[1], n[2]);
        switch (verb)
        {
            case "play": hero.Play(name); break;
            case "speak": hero.Speak(Speech.FromText(name)); break;
            case "emotion": hero.SetEmotion(name, n[0]); break;
            case "layer": hero.SetLayerParameter(name, n[0]); break;
            case "touch": inputs.SetTouchPoint(0, point); break;
            case "skip": hero.SkipEasing(); break;
            case "root": inputs.SetRoot(Trs.At(point)); break;
            case "floor": inputs.SetFloor((Limb)n[6], point, new Float3(-n[3], n[4], n[5])); break;
            case "air": inputs.ClearFloor((Limb)n[0]); break;
            case "look": inputs.SetLookAt(point, n[3]); break;
            case "point": inputs.SetPointing(Target.World(point), n[3]); break;
            case "aim": hero.Aim(Target.World(point)); break;
            case "gesture": hero.Gesture(name, (uint)n[0]); break;
            case "nod": hero.Nod((uint)n[0], n[1], n[2]); break;
            case "shake": hero.Shake((uint)n[0], n[1], n[2]); break;
            case "hold-left": hero.SetHandWeight(Side.Left, n[0], n[1]); break;
            case "grip": hero.SetGripWeight(name, n[0], n[1]); break;
            case "parameter": hero.SetBlendParameter(name, n[0]); break;
            case "override": hero.SetOverrideWeight(name, n[0], n[1]); break;
            case "update": hero.Update(n[0], inputs); break;
            default: throw new ArgumentException(verb);
        }
    }

    /// <summary>Back in the recording's right-handed space.</summary>
    static void WriteFrame(Solver solver, Instance hero, BinaryWriter frames)
    {
        float[] matrix = new float[16], weights = new float[solver.ShapeNames().Length], signs = { -1, 1, 1, 1 };
        for (int bone = 0; bone < solver.BoneCount; bone++)
        {
            hero.ModelMatrix(bone, matrix);
            for (int index = 0; index < 16; index++) frames.Write(signs[index % 4] * matrix[index] * signs[index / 4]);
        }
        hero.ShapeWeights(weights);
        Array.ForEach(weights, frames.Write);
    }
}
