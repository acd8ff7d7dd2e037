// The binding's own additions: the other handedness, spans, Try forms, and frames without garbage.

using System;
using System.Collections.Generic;
using System.Linq;
using Rigsmith;

static partial class Tests
{
    /// <summary>The same scene in each space gives each result's mirror image.</summary>
    static void RightHanded()
    {
        var left = MirroredScene(1);
        Coordinates.AreRightHanded = true;
        // As in glTF, a character that faces +Z has its right hand at -X.
        Check(Place("rightHand").X < -0.1f);
        var right = MirroredScene(-1);
        Coordinates.AreRightHanded = false;
        Check(left.Count > 7 * solver.BoneCount && left.SequenceEqual(right));
    }

    /// <summary>Uses every call that has a space, with X times <c>x</c>, and gives what they return likewise.</summary>
    static List<float> MirroredScene(float x)
    {
        var seen = new List<float>();
        Func<float, float, float, Float3> at = (aside, up, ahead) => new Float3(x * aside, up, ahead);
        Func<Float3, Trs> turned = point =>
            new Trs(point, new Rotation(0.1f, x * 0.2f, x * 0.1f, 0.9695f), new Float3(1, 1, 1));
        Action<Float3> seePoint = point => seen.AddRange(new[] { x * point.X, point.Y, point.Z });
        Action<Trs> see = place =>
        {
            seePoint(place.Position);
            seen.AddRange(new[] { place.Rotation.X, x * place.Rotation.Y, x * place.Rotation.Z, place.Rotation.W });
        };
        float[] matrix = new float[16], freedoms = new float[6 * solver.BoneCount];
        var pose = new Trs[solver.BoneCount];
        using (var bound = solver.ForSkeleton(Enumerable.Range(0, solver.BoneCount).Select(solver.Bone).ToArray()))
        using (var other = bound.Instance())
        using (var given = new Inputs())
        using (var ghost = new Ghost(bound, Side.Left))
        {
            other.Play("move-aim");
            other.Aim(Target.Local(at(1, 1, 3)));
            other.SetGripWeight("sword", 1);
            other.PlaceProp("sword", turned(at(0.3f, 1.1f, 0.3f)));
            other.SetReachWeights(ReachEffector.LeftHand, 0.5f, 0.5f, 0);
            given.SetRoot(Trs.At(at(0.1f, 0, 0)));
            given.SetObject(0, turned(at(1, 1, 2)));
            given.SetGaze(Target.OnObject(0, at(0.5f, 0, 0)));
            given.SetWind(at(3, 0, 1));
            given.SetReachTarget(ReachEffector.LeftHand, turned(at(-0.3f, 1.2f, 0.3f)));
            given.SetFloor(Limb.LeftFoot, at(0.1f, 0.1f, 0), at(0.2f, 1, 0));
            for (int frame = 0; frame < 10; frame++)
            {
                other.Update(Frame, given);
                other.Probes().ForEach(probe => seePoint(probe.Origin));
                other.CastProbes(given,
                    probe => new Hit(new Float3(probe.Origin.X, 0, probe.Origin.Z), at(0.1f, 1, 0)));
            }
            other.ReadPose(pose);
            other.CapturePose(freedoms);
            other.SetPoseOverride(freedoms, freedoms.Select(_ => 0.5f).ToArray());
            other.UpdateWith(pose, Frame, given,
                (stage, staged) => staged.Turn(BoneOf("head"), turned(at(0, 0, 0)).Rotation));
            other.ReadPose(pose);
            other.ModelMatrix(BoneOf("head"), matrix);
            var centre = at(-0.3f, 1.1f, 0.3f);
            ghost.CloseOn(other, Trs.At(centre), point => Between(point, centre) - 0.035f);
            Array.ForEach(pose, see);
            Array.ForEach(new[] { other.PropTransform("sword"), other.SocketTransform("leftHip"), ghost.Wrist() }, see);
        }
        seen.AddRange(matrix.Select((number, index) => (index % 4 == 0) == (index < 4) ? number : x * number));
        seen.AddRange(freedoms.Select((number, index) => index % 6 == 0 || index % 6 > 3 ? x * number : number));
        return seen;
    }

    /// <summary>Each span is the inside of a larger array, and must give what the array's form does.</summary>
    static void Spans()
    {
        int bones = solver.BoneCount, shapes = solver.ShapeNames().Length, head = BoneOf("head");
        Trs[] pose = new Trs[bones], poses = new Trs[bones + 2];
        float[] numbers = new float[6 * bones + 2], matrix = new float[16], freedoms = new float[6 * bones];
        hero.Play("walk");
        inputs.SetLookAt(new Float3(3, 1.6f, 1));
        Advance(10);
        hero.ReadPose(pose);
        hero.ReadPose(new Span<Trs>(poses, 1, bones));
        Check(poses.Skip(1).Take(bones).SequenceEqual(pose) && poses[bones + 1].Equals(new Trs()));
        hero.ModelMatrix(head, matrix);
        hero.ModelMatrix(head, new Span<float>(numbers, 1, 16));
        Check(numbers.Skip(1).Take(16).SequenceEqual(matrix));
        hero.CapturePose(freedoms);
        hero.CapturePose(new Span<float>(numbers, 1, freedoms.Length));
        Check(numbers.Skip(1).Take(freedoms.Length).SequenceEqual(freedoms));
        var probes = new Probe[Instance.MaxProbes];
        Check(probes.Take(hero.Probes(probes)).SequenceEqual(hero.Probes()) && hero.Probes().Count > 0);
        Check(hero.Probes(new Span<Probe>()) == hero.Probes().Count);

        var halves = freedoms.Select(_ => 0.5f).ToArray();
        using (var twin = hero.Clone())
        {
            twin.SetPoseOverride(freedoms, halves);
            hero.SetPoseOverride(new ReadOnlySpan<float>(numbers, 1, freedoms.Length), new ReadOnlySpan<float>(halves));
            inputs.SetShapeWeights(new ReadOnlySpan<float>(halves, 0, shapes));
            twin.UpdateFrom(pose, Frame, inputs);
            hero.UpdateFrom(new ReadOnlySpan<Trs>(poses, 1, bones), Frame, inputs);
            Check(twin.Local(head).Equals(hero.Local(head)));
        }
        hero.ShapeWeights(new Span<float>(numbers, 1, shapes));
        Check(numbers[1 + ShapeOf("cheekPuff")] == 0.5f);
        hero.UpdateWith(new ReadOnlySpan<Trs>(), 0, inputs, (stage, staged) =>
        {
            staged.ModelMatrix(head, matrix);
            staged.ModelMatrix(head, new Span<float>(numbers, 1, 16));
        });
        Check(numbers.Skip(1).Take(16).SequenceEqual(matrix) && matrix[13] > 1);
        Check(Thrown<RigsmithException>(() => hero.ReadPose(new Span<Trs>(poses))).Code == ErrorCode.Length);
    }

    static void TryForms()
    {
        Float3 up = new Float3(0, 1, 0), lost = new Float3(0, float.NaN, 0);
        Check(!inputs.TrySetFloor(Limb.LeftFoot, lost, up) && Refusal.Message.Length > 0);
        CheckRefused(() => inputs.SetFloor(Limb.LeftFoot, lost, up), "finite");
        Check(!hero.TryPlay("moonwalk") && Refusal.Kind == ErrorKind.NotFound);
        hero.Play("move-aim");
        var byPoint = new Func<Float3, bool>[]
        {
            point => inputs.TrySetRoot(Trs.At(point)),
            point => inputs.TrySetGaze(Target.World(point)),
            point => inputs.TrySetLookAt(point),
            point => inputs.TrySetPointing(Target.World(point)),
            point => inputs.TrySetObject(0, Trs.At(point)),
            point => inputs.TrySetFloor(Limb.LeftFoot, up, point),
            point => inputs.TrySetWind(point),
            point => inputs.TrySetReachTarget(ReachEffector.Hips, Trs.At(point)),
            point => inputs.TrySetTouchPoint(0, point),
            point => inputs.TrySetShapeWeights(new[] { point.Y }),
            point => hero.TryAim(Target.World(point)),
            point => hero.TrySeek(point.Y),
            point => hero.TrySetValue(IdOf(IdKind.BlendParameter, "speed"), point.Y),
            point => hero.TryPickUp("sword", Trs.At(point), 0),
            point => hero.TryPutDown("sword", Trs.At(point), 0),
            point => hero.TryPlaceProp("sword", Trs.At(point)),
            point => hero.TryPlace(IdOf(IdKind.Grip, "sword"), Trs.At(point)),
        };
        Check(byPoint.All(call => !call(lost) && call(up)));
        var byName = new Dictionary<string, Func<string, bool>>
        {
            { "idle", name => hero.TryCrossFade(name, 0) },
            { "walk", name => hero.TryInertialize(name, 0) },
            { "run", name => hero.TryPlayId(solver.Id(IdKind.Action, name) ?? new Id()) },
            { "speed", name => hero.TrySetBlendParameter(name, 1) },
            { "Red", name => hero.TrySetLayerParameter(name, 1) },
            { "happy", name => hero.TrySetEmotion(name, 1) },
            { "aa", name => hero.TrySetViseme(name, 1) },
            { "chop", name => hero.TryGesture(name) },
            { "sword", name => hero.TrySetGripWeight(name, 1) },
            { "leftHip", name => hero.TryHolster("sword", name, 0) },
        };
        Check(byName.All(call => !call.Value("nothing") && call.Value(call.Key))
            && !hero.TryHandOver("sword", "axe", 1));
        // A mistake in the program still throws.
        Check(Thrown<RigsmithException>(() => hero.TryPlay(null)).Code == ErrorCode.Null);
    }

    static void NoGarbage()
    {
        var pose = new Trs[solver.BoneCount];
        float[] matrix = new float[16], weights = new float[solver.ShapeNames().Length];
        var freedoms = new float[6 * solver.BoneCount];
        var states = new List<KeyValuePair<string, string>>();
        var walls = new[] { new KeyValuePair<string, Distance>("default", point => 100) };
        Id sword = IdOf(IdKind.Grip, "sword"), speed = IdOf(IdKind.BlendParameter, "speed");
        var ghost = new Ghost(solver, Side.Left);
        int markers = 0;
        Action frame = () =>
        {
            Trs snapped;
            inputs.SetRoot(Trs.At(new Float3()));
            inputs.TrySetLookAt(new Float3(float.NaN, 0, 0));
            inputs.SetShapeWeights(weights);
            hero.SetValue(speed, 1);
            hero.SetEmotion("happy", 1);
            hero.SetPoseOverride(freedoms, freedoms);
            hero.Update(0.1f, inputs);
            foreach (var happened in hero.Events()) markers += happened.Name == "hello" ? 1 : 0;
            hero.CastProbes(inputs,
                probe => new Hit(new Float3(probe.Origin.X, 0, probe.Origin.Z), new Float3(0, 1, 0)));
            hero.ReadPose(pose);
            hero.UpdateFrom(pose, 0, inputs);
            hero.UpdateWith(pose, 0, inputs, (stage, staged) => staged.Local(0));
            hero.ShapeWeights(weights);
            hero.ModelMatrix(0, matrix);
            hero.LayerStates(states);
            hero.Action();
            hero.NearestGrip("sword", Side.Right, hero.Transform(sword), out snapped);
            ghost.CloseOn(hero, snapped, point => point.Y, walls);
            ghost.CloseOn(hero, snapped, point => point.Y);
        };
        hero.Play("wave");
        for (int count = 0; count < 10; count++) frame();
        hero.Seek(0);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int count = 0; count < 10; count++) frame();
        Check(GC.GetAllocatedBytesForCurrentThread() == before && markers == 2);
        ghost.Dispose();
    }
}
