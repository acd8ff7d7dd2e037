// The binding's handedness, structs, callbacks and errors, on the export of packaging/engines/sample.rig.json.
// It is compiled with the Tests.*.cs beside it. Usage: Tests RIG

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text;
using Rigsmith;

static partial class Tests
{
    static Solver solver;
    static Instance hero;
    static Inputs inputs;

    static void Main(string[] arguments)
    {
        var clips = arguments[0].Replace(".rig.json", ".clips.bin");
        solver = Solver.FromExport(File.ReadAllBytes(arguments[0]), File.ReadAllBytes(clips));
        var tests = new Action[]
        {
            Handedness, OwnPose, Props, Handling, Results, Stages, Ghosts, Errors, Events, Placement, Springs,
            Names, Aiming, Pointing, Turning, Copies, Gestures, Holds, Grips, Face, Speaking, Layers, MovingFloor,
            Ids, OwnShapes, States, Reloading, RightHanded, Spans, TryForms, NoGarbage,
            Details, Batches, SharedBatch, BatchErrors, BatchesMakeNoGarbage,
        };
        foreach (var test in tests)
        {
            using (hero = solver.Instance())
            using (inputs = new Inputs())
                test();
        }
        Exports(arguments[0]);
        Kinds(File.ReadAllText(arguments[0]), File.ReadAllBytes(clips));
    }

    static void Check(bool truth, [CallerLineNumber] int line = 0)
    {
        if (!truth) throw new Exception($"the check on line {line} failed");
    }

    static T Thrown<T>(Action call) where T : Exception
    {
        try { call(); }
        catch (T error) { return error; }
        throw new Exception($"no {typeof(T)} was thrown");
    }

    static void Events()
    {
        hero.Play("idle");
        hero.Inertialize("wave", 0.2f);
        hero.Update(0.75f, inputs);
        var only = hero.Events().Single();
        Check(only.Kind == EventKind.Marker && only.Name == solver.MarkerNames().Single() && only.Limb == null);
        Check(Math.Abs(only.SecondsAgo - 0.25f) < 1e-4f && hero.DroppedEvents() == 0);
        hero.Seek(3.5f);
        Check(hero.ActionProgress() == 3.5f);
    }

    static void Placement()
    {
        // In Unity's space the ground rises to +X, which is the character's right.
        Func<Probe, Hit?> slope = probe =>
            new Hit(new Float3(probe.Origin.X, 0.3f * probe.Origin.X, probe.Origin.Z), new Float3(-0.3f, 1, 0));
        hero.Play("idle");
        for (int frame = 0; frame < 60; frame++)
        {
            hero.Update(1f / 60, inputs);
            hero.CastProbes(inputs, slope);
        }
        float[] left = new float[16], right = new float[16];
        hero.ModelMatrix(BoneOf("leftFoot"), left);
        hero.ModelMatrix(BoneOf("rightFoot"), right);
        Check(Math.Abs((right[13] - left[13]) / (right[12] - left[12]) - 0.3f) < 0.02f);
        uint id = hero.Probes()[0].Id;
        Check(hero.SetHit(inputs, id, null)
            && !hero.SetHit(inputs, id, new Hit(new Float3(), new Float3(0, float.NaN, 0))));
        Check(!hero.SetHit(inputs, id, new Hit(new Float3(), new Float3(0, 1, 0), movingObject: 3)));

        hero.SetGrounded(false);
        hero.SetSpeedFactorApplied(true);
        inputs.SetFloorObject(Limb.LeftFoot, 3);
        hero.CrossFade("walk", 0);
        hero.Update(1f / 60, inputs);
        Check(hero.Probes().Count == 0 && hero.SpeedFactor() == 1 && Math.Abs(hero.ClipVelocity().Z - 1.2f) < 0.05f);
    }

    static int BoneOf(string role) => solver.RoleBone(role).Value;

    static Float3 Cross(Float3 a, Float3 b) =>
        new Float3(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);

    static Float3 Add(Float3 a, float k, Float3 b) => new Float3(a.X + k * b.X, a.Y + k * b.Y, a.Z + k * b.Z);

    static float Between(Float3 a, Float3 b) =>
        (float)Math.Sqrt(Math.Pow(a.X - b.X, 2) + Math.Pow(a.Y - b.Y, 2) + Math.Pow(a.Z - b.Z, 2));

    /// <summary>Where an engine's hierarchy puts a bone, from the local transforms alone.</summary>
    static Float3 Place(string role)
    {
        var point = new Float3();
        for (int bone = BoneOf(role); bone >= 0; bone = solver.Bone(bone).Parent)
        {
            var local = hero.Local(bone);
            var axis = new Float3(local.Rotation.X, local.Rotation.Y, local.Rotation.Z);
            var turned = Add(point, 2, Cross(axis, Add(Cross(axis, point), local.Rotation.W, point)));
            point = Add(turned, 1, local.Position);
        }
        return point;
    }

    // In Unity, a character that faces +Z has its right hand at +X, and a turn about +Y takes +Z to +X.
    static void Handedness()
    {
        Check(Place("rightHand").X > 0.1f);
        inputs.SetLookAt(new Float3(3, 1.6f, 1));
        hero.Settle(inputs);
        float[] matrix = new float[16], freedoms = new float[6 * solver.BoneCount];
        hero.ModelMatrix(BoneOf("leftEye"), matrix);
        hero.CapturePose(freedoms);
        Check(matrix[8] > 0.8f && Between(Place("leftEye"), new Float3(matrix[12], matrix[13], matrix[14])) < 1e-4f);
        Check(freedoms[6 * BoneOf("head") + 4] > 10);

        // With the root turned to face the point, nothing is left for the head to do.
        var yaw = Math.Atan2(3, 1) / 2;
        var facing = new Rotation(0, (float)Math.Sin(yaw), 0, (float)Math.Cos(yaw));
        inputs.SetRoot(new Trs(new Float3(), facing, new Float3(1, 1, 1)));
        hero.Settle(inputs);
        hero.ModelMatrix(BoneOf("head"), matrix);
        Check(Math.Abs(matrix[8]) < 0.05f);

        inputs.SetLookAt(null);
        hero.SetPoseOverride(freedoms, freedoms.Select(_ => 1f).ToArray());
        hero.Settle(inputs);
        hero.ModelMatrix(BoneOf("head"), matrix);
        Check(matrix[8] > 0.5f);
    }

    static void OwnPose()
    {
        Trs[] given = new Trs[solver.BoneCount], solved = new Trs[solver.BoneCount];
        hero.Play("walk");
        hero.Update(0.4f, inputs);
        hero.ReadPose(given);
        var foot = Place("leftFoot");
        var copy = given.ToArray();
        hero.Play("idle");
        hero.UpdateFrom(given, 0, inputs);
        hero.ReadPose(solved);
        Check(given.SequenceEqual(copy) && Between(Place("leftFoot"), foot) < 0.01f);

        var wanted = new Float3(0.3f, 1.2f, 0.3f);
        inputs.SetReachTarget(ReachEffector.RightHand, Trs.At(wanted));
        hero.SetReachWeights(ReachEffector.RightHand, 1, 0, 0);
        hero.Settle(inputs);
        Check(Between(Place("rightHand"), wanted) < 1e-3f);
    }

    static void Props()
    {
        Trs snapped;
        hero.SetGripWeight("sword", 1);
        hero.Settle(inputs);
        var prop = hero.PropTransform("sword");
        Check(Between(prop.Position, Place("rightHand")) < 0.25f);
        Check(hero.NearestGrip("sword", Side.Right, prop, out snapped) == "sword");
        Check(Between(snapped.Position, prop.Position) < 1e-4f);
        Check(hero.NearestGrip("sword", Side.Left, prop, out snapped) == null);
    }

    static void Springs()
    {
        var tip = solver.RoleBone("leftLittleDistal").Value;
        hero.Update(0, inputs);
        var still = hero.Local(tip);
        inputs.SetWind(new Float3(0, 0, 5));
        hero.ResetSprings();
        hero.Update(0, inputs);
        Check(Math.Abs(hero.Local(tip).Rotation.Y - still.Rotation.Y) > 0.1f);
        hero.SetSpringWeight(0);
        hero.Update(0, inputs);
        Check(Math.Abs(hero.Local(tip).Rotation.Y - still.Rotation.Y) < 1e-4f);
    }

    static void Handling()
    {
        var table = new Float3(0.25f, 1, 0.35f);
        hero.PickUp("sword", Trs.At(table), 1);
        hero.Update(0.25f, inputs);
        Check(hero.IsHandling("sword") && hero.PropLocation("sword") == PropLocation.World);
        Check(Between(hero.PropTransform("sword").Position, table) < 1e-5f);
        hero.Update(1, inputs);
        Check(!hero.IsHandling("sword") && hero.PropLocation("sword") == PropLocation.Hand);

        var tip = Place("rightIndexDistal");
        hero.SetFingerCurl(Side.Right, Finger.Index, -1);
        hero.Update(0, inputs);
        Check(Between(Place("rightIndexDistal"), tip) > 0.02f);

        Check(solver.SocketNames().Contains("leftHip"));
        hero.Holster("sword", "leftHip", 1);
        hero.Settle(inputs);
        Check(hero.PropLocation("sword") == PropLocation.Socket);
        Check(Between(hero.PropTransform("sword").Position, hero.SocketTransform("leftHip").Position) < 0.2f);
        hero.PickUp("sword", null, 0);
        hero.PutDown("sword", Trs.At(table), 1);
        hero.Settle(inputs);
        Check(Between(hero.PropTransform("sword").Position, table) < 1e-5f);
    }

    static void Results()
    {
        Easing easing;
        hero.SetPace(Follower.Aim, 2, Easing.Linear);
        Check(hero.Pace(Follower.Aim, out easing) == 2 && easing == Easing.Linear);
        Check(solver.Problems().Length == 0 && solver.ClipNames().Contains("walk") && solver.FindBone("tail") == null);
        Check(solver.ShapeNames().Contains(new KeyValuePair<string, string>("face", "cheekPuff")));
        Check(hero.Action() == null && hero.Contact(Limb.Additional) == null);

        var cues = new Dictionary<float, string> { { 0, "aa" }, { 2, "sil" } };
        using (var line = Speech.FromCues(cues.ToArray())) hero.Speak(line);
        hero.AddLayers("{\"name\": \"Extra\", \"parameters\": {\"größe\": 3}}");
        hero.ApplyPreset("Both");
        hero.SetHandWeight(Side.Left, 1);
        inputs.SetFloor(Limb.LeftFoot, new Float3(), new Float3(0, 1, 0));
        hero.Settle(inputs);
        var body = hero.Material(Array.IndexOf(solver.MaterialNames(), "body"));
        Check(body.Color.X == 1 && body.Color.Y == 0 && body.Opacity == 1 && body.Roughness == 0.55f);
        var scale = hero.MaterialFactor(0, MaterialFactor.UvScale);
        Check(scale.X == 1 && scale.Y == 1 && scale.Z == 0);
        hero.SetWink(Side.Left, 0);
        Check(hero.IsSpeaking() && !hero.IsVisible(solver.FindBone("face").Value) && hero.HoldStatus().Pinned == 1);
        Check(hero.LayerParameterNames().Last() == "größe" && hero.LayerParameter("größe") == 3);
        Check(hero.LayerStates()[0].Key == "Red" && hero.Contact(Limb.RightFoot).Value.Height == null);
        Check(hero.Contact(Limb.LeftFoot).Value.IsDown && !hero.Contact(Limb.LeftFoot).Value.JointThrough);
    }

    static void Stages()
    {
        var stages = new List<int>();
        hero.UpdateWith(null, 0, inputs, (stage, pose) =>
        {
            stages.Add(stage);
            var hips = pose.Local(BoneOf("hips"));
            hips.Position.X += 0.5f;
            pose.SetLocal(BoneOf("hips"), hips);
            if (stage == 9) pose.Turn(BoneOf("head"), new Rotation(0, 1, 0, 1));
            Check(Thrown<RigsmithException>(hero.Blink).Code == ErrorCode.Busy);
        });
        Check(stages.SequenceEqual(new[] { 0, 9 }) && Place("hips").X > 0.9f && Place("leftEye").X > Place("head").X);
        Thrown<IOException>(() => hero.UpdateWith(null, 0, inputs, delegate { throw new IOException(); }));
        Check(Thrown<RigsmithException>(() => new StagePose().Local(0)).Code == ErrorCode.Null);
        var kept = new StagePose();
        hero.UpdateWith(null, 0, inputs, (stage, pose) =>
        {
            if (stage == 0) kept = pose;
            else Check(Thrown<RigsmithException>(() => kept.Local(0)).Code == ErrorCode.Null);
        });
        hero.SetPoseOverride(null, null);
        hero.Update(0, inputs);
    }

    static void Ghosts()
    {
        using (var ghost = new Ghost(solver, Side.Left))
        {
            string heard = null;
            int asked = 0;
            var centre = Add(Place("leftMiddleProximal"), 1, new Float3(0, -0.06f, 0));
            var open = Place("leftMiddleDistal");
            var wall = new KeyValuePair<string, Distance>("default", point => 100 + ++asked);
            ghost.OnSetPosable += posable => heard = posable;
            ghost.SetPosable("ball");
            Check(ghost.CloseOn(hero, Trs.At(centre), point => Between(point, centre) - 0.035f, wall));
            ghost.Apply(hero);
            hero.Update(0, inputs);
            Check(heard == "ball" && asked > 0 && Between(ghost.Wrist().Position, centre) < 0.2f);
            Check(Between(Place("leftMiddleDistal"), open) > 0.01f);
        }
    }

    static void Errors()
    {
        var missing = Thrown<RigsmithException>(() => Solver.Load("nö.rig.json"));
        Check(missing.Code == ErrorCode.Data && missing.Message.Contains("nö.rig.json"));
        Check(Thrown<RigsmithException>(() => hero.Play("moonwalk")).Code == ErrorCode.Refused);
        Check(missing.Kind == ErrorKind.NotFound);
        Check(Thrown<RigsmithException>(() => hero.Play("moonwalk")).Kind == ErrorKind.NotFound);
        Check(Thrown<RigsmithException>(() => hero.ModelMatrix(0, new float[3])).Kind == ErrorKind.Invalid);
        Check(Thrown<RigsmithException>(() => hero.Play(null)).Code == ErrorCode.Null);
        Check(Thrown<RigsmithException>(() => hero.UpdateFrom(new Trs[3], 0, inputs)).Code == ErrorCode.Length);
        Check(Thrown<RigsmithException>(() => hero.ModelMatrix(0, new float[3])).Code == ErrorCode.Length);
        hero.Dispose();
        Thrown<ObjectDisposedException>(hero.Blink);
    }

    static void Kinds(string rig, byte[] clips)
    {
        var flawed = Encoding.UTF8.GetBytes(rig.Replace("\"torsoReference\": \"", "\"torsoReference\": \"no "));
        var half = clips.Take(clips.Length / 2).ToArray();
        Check(Thrown<RigsmithException>(() => Solver.FromExport(flawed, half)).Kind == ErrorKind.Damaged);
        using (var limited = Solver.FromExport(flawed, clips))
        {
            var problem = limited.Problems().Single();
            Check(problem.Path == "hold.torsoReference" && problem.Kind == ProblemKind.Missing);
        }
    }
}
