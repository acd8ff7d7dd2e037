// What a frame does to the scene.

using System;
using System.Collections.Generic;
using System.Json;
using System.Linq;
using System.Numerics;
using Rigsmith;
using Rigsmith.Core;

static partial class Tests
{
    static readonly Targets ToTheRight = new Targets { Look = new Float3(3, 1.6f, 1), LookWeight = 1 };

    static Export WithoutBreath() => sample.Edited(rig => rig["motion"]["texture"]["enabled"] = false);

    static Mesh FaceOf(Hero hero) => (Mesh)hero.Root.Find("face").Mesh;

    /// <summary>No Animator writes the bones here, so each frame finds the last one's pose in them.</summary>
    static void NothingPilesUp()
    {
        var hero = NewHero(export: WithoutBreath());
        var rest = PoseOf(hero.Model);
        hero.Instance.SetSpringWeight(0);
        hero.Instance.SetOverrideWeight("tilt", 0.5f);
        hero.Advance(1, AnimationSource.Animator);
        var tilted = PoseOf(hero.Model);
        hero.Advance(100, AnimationSource.Animator);
        Check(!AreNear(tilted, rest) && AreNear(PoseOf(hero.Model), tilted));

        hero.Character.Play("run");
        hero.Advance(10);
        hero.Advance(1, AnimationSource.Animator);
        Check(AreNear(PoseOf(hero.Model), tilted));
        hero.Character.Withdraw();
        Check(AreNear(PoseOf(hero.Model), rest));
    }

    static void TheGamesObjectsAreLeftAlone()
    {
        var model = NewModel();
        Node camera = new Node("Camera", model.Root.Find("head")), torch = new Node("Torch", model.Root);
        torch.Mesh = new Mesh(new[] { "flicker" }, 100);
        var hero = NewHero("walk", model: model);
        hero.Advance(2);
        camera.MoveTo(Vector3.UnitZ);
        torch.Exists = ((Mesh)torch.Mesh).Exists = false;
        foreach (var source in new[] { AnimationSource.Rig, AnimationSource.Animator, AnimationSource.Rig })
        {
            hero.Advance(2, source);
            Check(camera.Local.Position.Z == 1 && $"{hero.Log}" == "", hero.Log);
        }
    }

    static void TargetsAreFollowedAndLetGo()
    {
        var hero = NewHero("move-aim");
        Func<float> gaze = () => hero.Bone("leftEye").Matrix.M31;
        hero.Character.Follow(ToTheRight);
        hero.Advance(120);
        Check(gaze() > 0.8f, gaze());
        hero.Character.Follow(new Targets());
        hero.Advance(120);
        Check(Math.Abs(gaze()) < 0.3f, gaze());

        // With no target of the component's, a script's stays.
        hero.Character.Inputs.SetLookAt(ToTheRight.Look);
        hero.Character.Follow(new Targets());
        hero.Advance(120);
        Check(gaze() > 0.8f, gaze());

        hero = NewHero("move-aim");
        Func<float, float> handWhenAimingAt = x =>
        {
            hero.Character.Follow(new Targets { Aim = new Float3(x, 1.4f, 3) });
            hero.Advance(120);
            return hero.Bone("rightHand").Position.X;
        };
        Check(handWhenAimingAt(-3) + 0.2f < handWhenAimingAt(3));
        hero = NewHero("idle");
        hero.Character.Follow(new Targets { Point = new Float3(-2, 4, 2), Aim = new Float3() });
        hero.Advance(120);
        Check(hero.Bone("leftHand").Position.Y > 1.6f && $"{hero.Log}" == "", hero.Bone("leftHand").Position);
    }

    static void ShapesAddToTheAnimators()
    {
        foreach (var importer in new[] { Importer.GltFast, Importer.UniVrm })
        {
            var hero = NewHero(model: NewModel(importer));
            var face = FaceOf(hero);
            int jaw = face.IndexOf("jawOpen"), smile = face.IndexOf("mouthSmileLeft");
            float full = hero.Model.FullWeight;
            face.Weights[jaw] = 0.5f * full;
            face.Weights[smile] = 0.25f * full;
            hero.Instance.SetEmotion("happy", 0.5f);
            hero.Advance(30, AnimationSource.Animator);
            Check(face.Weights[jaw] == 0.5f * full && face.Weights[smile] > 0.3f * full && face.Weights[smile] < full);
            hero.Instance.SetEmotion("happy", 0);
            hero.Advance(60, AnimationSource.Animator);
            Check(Math.Abs(face.Weights[smile] / full - 0.25f) < 1e-3f, face.Weights[smile]);

            // A shape that the rig never changes is the game's, as for a build that the player has chosen.
            hero.Character.Play("idle");
            hero.Advance(2);
            Check(face.Weights[jaw] == 0.5f * full);
        }
    }

    static void ShapesAreFoundUnderOtherNames()
    {
        var root = new Node("root");
        Func<string, Node, string[], Node> add = (name, parent, shapes) =>
            new Node(name, parent) { Mesh = new Mesh(shapes, 1) };
        var head = add("Head", root, new[] { "smile", "__1__smile" });
        add("Cube_1", head, new[] { "smile", "__1__smile" });
        add("Eye", root, new[] { "shut" });
        add("Eye_0", root, new[] { "shut" });
        add("Node-7", root, new[] { "0", "1", "2" });
        add("Body", root, new[] { "morphs.thin", "morphs.fat" });
        var names = "/ / / Eye/shut Eye/shut Head/smile Head/smile Body/fat Body/old Body/thin".Split(' ')
            .Select(path => new KeyValuePair<string, string>(path.Split('/')[0], path.Split('/')[1])).ToArray();
        var matches = ShapeMatcher.Match(names, new SceneSkeleton(root));
        string found = string.Join(" ", root.All.Skip(1).Select(node => string.Concat(
            matches.Where(match => match.Mesh == node.Mesh).OrderBy(match => match.InMesh)
                .Select(match => match.InRig))));
        Check(found == "56 56 3 4 012 97", found);

        var model = NewModel();
        foreach (var part in model.Root.Find("face").All) part.Mesh = new Mesh(new string[0], 1);
        var hero = new Hero(model, sample.Export());
        Check(hero.Character.IsRunning && hero.Log.Warnings.Single().Contains("has no blend shapes for \"face/"),
            hero.Log);
    }

    static void LayersHideMeshes()
    {
        var hero = NewHero("idle");
        Func<int> hidden = () => hero.Root.All.Count(node => node.Mesh != null && ((Mesh)node.Mesh).IsHidden);
        hero.Character.SetParameter("Faceless", 1);
        hero.Advance(30);
        Check(FaceOf(hero).IsHidden && hidden() == hero.Root.Find("face").All.Count());
        hero.Character.Withdraw();
        Check(hidden() == 0);
        hero.Advance(1);
        Check(FaceOf(hero).IsHidden);
        hero.Character.SetParameter("Faceless", 0);
        hero.Advance(30);
        Check(hidden() == 0);
    }

    static void PropsFollowTheirGrips()
    {
        var hero = NewHero("walk");
        hero.Root.Local = new Trs(new Float3(5, 1, 2), Yaw(2), new Float3(2, 2, 2));
        var sword = new Node("sword",
            new Node("shelf") { Local = new Trs(new Float3(1, 2, 3), Yaw(1), new Float3(3, 3, 3)) });
        Func<Trs> inHand = () => sword.World.Within(hero.Bone("rightHand").World);
        Check(hero.Character.Hold("sword", sword, 0));
        hero.Advance(2);
        var held = inHand();
        hero.Advance(20);
        Check(held.Position.Vector().Length() < 0.25f
            && Vector3.Distance(held.Position.Vector(), inHand().Position.Vector()) < 1e-4f);
        Check(Math.Abs(sword.World.Scale.X - 2) < 1e-4f, sword.World.Scale.X);

        Check(hero.Character.Hang("sword", sword, "leftHip"));
        hero.Advance(2);
        Check(Vector3.Distance(sword.Position, hero.Instance.SocketTransform("leftHip").Position.Vector()) < 0.4f);
        hero.Character.Release("sword", 0);
        var left = sword.Position;
        hero.Advance(5);
        Check(sword.Position == left);
        hero.Character.Attach("sword", sword);
        sword.Exists = false;
        hero.Advance(1);
        Check($"{hero.Log}" == "", hero.Log);
    }

    static void EventsAreGiven()
    {
        var export = sample.Edited(rig => rig["events"]["feet"] = true);
        Func<string, List<InstanceEvent>> heardIn = action =>
        {
            var hero = NewHero(action, export);
            return Enumerable.Range(0, 70).SelectMany(_ => hero.Character.Update(Hero.Frame, AnimationSource.Rig))
                .ToList();
        };
        Check(heardIn("wave").Single(happened => happened.Kind == EventKind.Marker).Name == "hello");
        var feet = heardIn("walk").Where(happened => happened.Kind == EventKind.FootDown)
            .Select(happened => happened.Limb);
        Check(feet.Contains(Limb.LeftFoot) && feet.Contains(Limb.RightFoot));
    }

    /// <summary>`../test` gives the sample the action "stride", whose clip travels.</summary>
    static void RootMotionMovesTheRoot()
    {
        Hero moved = NewHero("stride"), blocked = NewHero("stride");
        Node sword = new Node("sword"), other = new Node("sword");
        moved.Root.Local = blocked.Root.Local = new Trs(new Float3(), Yaw((float)Math.PI / 2), new Float3(2, 2, 2));
        blocked.Character.Mover = (move, turn) => { };
        moved.Character.Hold("sword", sword, 0);
        blocked.Character.Hold("sword", other, 0);
        moved.Advance(120);
        blocked.Advance(120);
        var way = moved.Root.Position;
        Check(way.X > 2 && Math.Abs(way.Z) < 0.05f * way.X && Math.Abs(moved.Bone("hips").Position.X - way.X) < 0.5f,
            way);
        Check(Vector3.Distance(sword.Position - moved.Bone("rightHand").Position,
            other.Position - blocked.Bone("rightHand").Position) < 1e-4f);

        var turning = NewHero("idle");
        turning.Instance.SetGazeExtent(Extent.Body, orientation: true);
        turning.Character.Follow(new Targets { Look = new Float3(3, 1.6f, -3), LookWeight = 1 });
        turning.Advance(240);
        Check(turning.Root.Matrix.M31 > 0.5f, turning.Root.Matrix.M31);
    }

    static void ACrowdSharesASolver()
    {
        var export = sample.Export();
        Hero first = NewHero("walk", export), second = NewHero("walk", export);
        Check(first.Character.Solver == second.Character.Solver);
        Check(NewHero("walk", export, NewModel(Importer.UniVrm)).Character.Solver != first.Character.Solver);
        first.Character.Dispose();
        second.Advance(1);
        Check(second.Character.IsRunning && !first.Character.IsRunning);
    }

    static void DetailIsSetAndKept()
    {
        foreach (var source in new[] { AnimationSource.Rig, AnimationSource.Animator })
        {
            Hero hero = NewHero("walk"), animator = NewHero("walk", WithoutBreath());
            hero.Character.Ground = Level.Flat();
            hero.Character.Detail = Detail.Distant;
            for (int frame = 0; frame < 90; frame++)
            {
                var before = PoseOf(hero.Model);
                if (frame == 30) Check(hero.Character.Load(sample.Export()));
                if (source == AnimationSource.Animator) CopyPose(animator, hero);
                hero.Advance(1, source);
                Check(hero.Instance.Detail() == Detail.Distant);
                if (frame > 60) Check(hero.Instance.Probes().Count == 0 && !AreNear(before, PoseOf(hero.Model)), frame);
            }
            hero.Character.Detail = Detail.Full;
            hero.Advance(1, source);
            Check(hero.Instance.Detail() == Detail.Full && $"{hero.Log}" == "", hero.Log);
        }
    }

    static void ReloadingKeepsThePlace()
    {
        var hero = NewHero("move");
        var sword = new Node("sword");
        hero.Character.Hold("sword", sword, 0);
        hero.Character.SetParameter("speed", 2);
        hero.Advance(20);
        float progress = hero.Instance.ActionProgress();
        Check(hero.Character.Load(sample.Edited(rig => rig["motion"]["parameters"]["added"] = new JsonObject())));
        hero.Character.Play("move");
        Check(hero.Instance.ActionProgress() == progress && progress > 0);
        hero.Character.SetParameter("speed", 0.5f);
        hero.Advance(120);
        float speed = hero.Instance.Value(hero.Character.Solver.Id(IdKind.BlendParameter, "speed").Value);
        Check(Math.Abs(speed - 0.5f) < 0.01f
            && Vector3.Distance(sword.Position, hero.Bone("rightHand").Position) < 0.25f, speed);

        Check(!hero.Character.Load(new Export(sample.Name, sample.Rig, new byte[3])) && hero.Character.IsRunning);
        Check(hero.Log.Errors.Single().EndsWith("goes on with the export that it had."), hero.Log);
        Check(hero.Character.Load(sample.Edited(rig => rig["grips"] = new JsonObject())));
        Check(hero.Log.Warnings.Single().Contains("the grip \"sword\""), hero.Log);
    }

    static void FramesMakeNoGarbage()
    {
        var hero = NewHero("move");
        var level = Level.Flat();
        hero.Character.Ground = level;
        hero.Character.Hold("sword", new Node("sword"), 0);
        long before = 0;
        for (int frame = 0; frame < 200; frame++)
        {
            if (frame == 100) before = GC.GetAllocatedBytesForCurrentThread();
            level.Slabs[0].Centre.X += 0.001f;
            hero.Character.Play("move");
            hero.Character.SetParameter("speed", 1);
            hero.Character.Follow(ToTheRight);
            hero.Character.Paced(new Float3());
            hero.Character.Update(Hero.Frame, frame % 10 == 0 ? AnimationSource.Animator : AnimationSource.Rig);
        }
        long made = GC.GetAllocatedBytesForCurrentThread() - before;
        Check(made == 0, made);
    }
}
