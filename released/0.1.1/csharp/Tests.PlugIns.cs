// What plug-ins use: ids, the game's own shapes, states, reloading, and questions about an export.

using System;
using System.IO;
using System.Linq;
using Rigsmith;

static partial class Tests
{
    static Id IdOf(IdKind kind, string name) => solver.Id(kind, name).Value;

    static void Ids()
    {
        Check(solver.Id(IdKind.Grip, "axe") == null && solver.Id(IdKind.Muzzle, "sword") == null);
        Id sword = IdOf(IdKind.Grip, "sword"), happy = IdOf(IdKind.Emotion, "happy");
        Check(sword.Equals(IdOf(IdKind.Grip, "sword")) && !sword.Equals(happy));
        var stand = new Float3(0.2f, 1.1f, 0.35f);
        hero.PlayId(IdOf(IdKind.Action, "move"));
        hero.SetValue(happy, 1, seconds: 1);
        hero.SetValue(sword, 1);
        hero.SetValue(IdOf(IdKind.LayerParameter, "Red"), 1);
        hero.Place(sword, Trs.At(stand));
        hero.Update(0.5f, inputs);
        Check(hero.Action() == "move" && hero.LayerParameter("Red") == 1 && Math.Abs(hero.Value(happy) - 0.5f) < 0.01f);
        Check(Between(hero.Transform(sword).Position, stand) < 1e-4f);
        Check(hero.Transform(IdOf(IdKind.Socket, "leftHip")).Equals(hero.SocketTransform("leftHip")));
        CheckRefused(() => hero.SetValue(new Id(), 1), "id");
    }

    static void OwnShapes()
    {
        var pose = Enumerable.Range(0, solver.BoneCount).Select(bone => solver.Bone(bone).Rest).ToArray();
        var weights = new float[solver.ShapeNames().Length];
        weights[ShapeOf("jawOpen")] = 0.4f;
        inputs.SetShapeWeights(weights);
        hero.UpdateFrom(pose, Frame, inputs);
        Check(WeightOf("jawOpen") == 0.4f);
        inputs.SetShapeWeights(null);
        hero.UpdateFrom(pose, Frame, inputs);
        Check(WeightOf("jawOpen") == 0);
    }

    static void States()
    {
        hero.Play("walk");
        Advance(20);
        var state = hero.SaveState();
        using (var twin = solver.Instance())
        {
            var half = state.Take(state.Length / 2).ToArray();
            Check(!twin.TryLoadState(half) && Refusal.Kind == ErrorKind.Damaged && twin.Action() == null);
            Check(Thrown<RigsmithException>(() => twin.LoadState(half)).Code == ErrorCode.Data);
            Check(twin.TryLoadState(state));
            twin.Update(Frame, inputs);
            Advance(1);
            Check(twin.Local(BoneOf("leftFoot")).Equals(hero.Local(BoneOf("leftFoot"))) && twin.Action() == "walk");
        }

        // A state that is longer than the last, and then one that is shorter.
        using (var line = Speech.FromText("A line that takes some room")) hero.Speak(line);
        var longer = hero.SaveState();
        hero.LoadState(state);
        Check(longer.Length > state.Length && hero.SaveState().SequenceEqual(state));
        hero.LoadState(longer);
    }

    /// <summary>Onto a skeleton with one bone more, and a marker of another name.</summary>
    static void Reloading()
    {
        hero.Play("wave");
        hero.Update(0.6f, inputs);
        Check(hero.Events().Single(happened => happened.Kind == EventKind.Marker).Name == "hello");
        var bones = Enumerable.Range(0, solver.BoneCount).Select(solver.Bone).ToList();
        bones.Add(new Bone { Name = "camera", Parent = BoneOf("head"), Rest = Trs.At(new Float3()) });
        const string Renamed = "{\"events\": {\"markers\": {\"wave\": [{\"name\": \"howdy\", \"time\": 0.7}]}}}";
        using (var changed = solver.WithSettings(Renamed))
        using (var longer = changed.ForSkeleton(bones.ToArray()))
            hero.Reload(longer);
        hero.Update(0.2f, inputs);
        Check(hero.Events().Single(happened => happened.Kind == EventKind.Marker).Name == "howdy");
        var pose = new Trs[bones.Count];
        hero.ReadPose(pose);
        hero.UpdateFrom(pose, 0, inputs);
        Check(Place("rightHand").X > 0);
    }

    static void Exports(string rig)
    {
        Func<string, byte[]> read = file => File.ReadAllBytes(Path.Combine(Path.GetDirectoryName(rig), file));
        Check(Solver.ClipDataFile(File.ReadAllBytes(rig)) == "sample.clips.bin" && solver.ModelFile() == "sample.glb");
        Check(Thrown<RigsmithException>(() => Solver.ClipDataFile(new byte[] { (byte)'{' })).Kind == ErrorKind.Damaged);
        Check(!solver.HasFileChanged("sample.glb", read("sample.glb"))
            && solver.HasFileChanged("sample.glb", new byte[9]));
        Check(solver.GripProp("sword") == "sword" && solver.GripHand("sword") == Side.Right);
        Check(read(solver.GripPropFile("sword")).Length > 0 && solver.HasSprings() && !solver.HasConstraints());
        using (var still = solver.WithSettings("{\"springs\": {\"enabled\": false}}"))
        {
            still.Prepare();
            Check(!still.HasSprings());
        }
    }
}
