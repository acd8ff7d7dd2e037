// Bad input: one clear message, and the plain animation.

using System;
using System.IO;
using System.Json;
using System.Linq;
using System.Numerics;
using Rigsmith;
using Rigsmith.Core;
using Rigsmith.Editor;

static partial class Tests
{
    /// <summary>Makes every call that a game might, while its Animator turns a bone.</summary>
    static void CheckRefused(Export export, Model model, string words)
    {
        var hero = new Hero(model, export);
        var character = hero.Character;
        var sword = new Node("sword");
        character.Ground = Level.Flat();
        for (int frame = 0; frame < 3; frame++)
        {
            var bone = model.Root.All.Last();
            bone.Local = new Trs(bone.Local.Position, Yaw(0.1f * frame), bone.Local.Scale);
            var animated = PoseOf(model);
            character.Follow(ToTheRight);
            character.SetParameter("speed", 1);
            character.SetGrounded(true);
            character.Release("sword", 0);
            Check(!character.Play("walk") && !character.Hold("sword", sword, 0)
                && !character.Hang("sword", sword, "back"));
            Check(character.Paced(new Float3(1, 0, 0)).X == 1 && character.Bone("head") == null);
            Check(character.Update(Hero.Frame, AnimationSource.Animator).Count == 0
                && PoseOf(model).SequenceEqual(animated));
        }
        character.Dispose();
        Console.WriteLine(hero.Log);
        Check(hero.Log.Errors.Count == 1 && hero.Log.Warnings.Count == 0, hero.Log);
        string message = hero.Log.Errors[0];
        Check(message.Contains(words) && message.EndsWith("goes on with its plain animation.")
            && !message.Contains("rigsmith_"));
    }

    static byte[] Cut(byte[] bytes, float share) => bytes.Take((int)(share * bytes.Length)).ToArray();

    static void BadExportsAreRefused()
    {
        const string Unloadable = "sample.rig.json cannot be loaded";
        CheckRefused(sample.Edited(rig => rig["version"] = 99), NewModel(), "version 99");
        CheckRefused(sample.Edited(rig => ((JsonObject)rig).Remove("clipData")), NewModel(), "export");
        CheckRefused(new Export(sample.Name, Cut(sample.Rig, 0.3f), sample.ClipData), NewModel(), Unloadable);
        CheckRefused(new Export(sample.Name, sample.Rig, Cut(sample.ClipData, 0.95f)), NewModel(), Unloadable);
        CheckRefused(new Export(sample.Name, new byte[0], new byte[0]), NewModel(), Unloadable);

        var flawed = new Hero(NewModel(), sample.Edited(rig => rig["hold"]["torsoReference"] = "nothing"));
        Check(flawed.Character.IsRunning && flawed.Log.Warnings.Single().Contains("hold.torsoReference"), flawed.Log);

        var stopped = NewHero("walk");
        var rest = PoseOf(stopped.Model);
        stopped.Advance(2);
        stopped.Instance.Dispose();
        stopped.Advance(2);
        Check(stopped.Log.Errors.Single().Contains("has stopped") && AreNear(PoseOf(stopped.Model), rest), stopped.Log);
    }

    static void WrongSkeletonsAreRefused()
    {
        // As with Optimize Game Objects, or the component on some other object.
        var bare = NewModel();
        bare.Root.Below.Clear();
        CheckRefused(sample.Export(), bare, "does not match the skeleton under \"Hero\"");

        var armless = NewModel();
        armless.Root.Find("leftUpperArm").Below.Clear();
        CheckRefused(sample.Export(), armless, "it lacks \"left");

        var posed = NewModel();
        var arm = posed.Root.Find("rightUpperArm");
        arm.Local = new Trs(arm.Local.Position, Yaw(1), arm.Local.Scale);
        CheckRefused(sample.Export(), posed, "in another place");

        var lost = NewModel();
        lost.Root.Find("head").MoveTo(new Vector3(float.NaN, 0, 0));
        Check(new Hero(lost, sample.Export()).Log.Errors.Single().Contains("not finite"));
    }

    static void WrongNamesAreToldOnce()
    {
        var hero = NewHero("walk");
        for (int frame = 0; frame < 3; frame++)
        {
            Check(!hero.Character.Play("moonwalk") && !hero.Character.Hold("axe", new Node("axe"), 0));
            Check(!hero.Character.Hang("sword", new Node("sword"), "pocket"));
            hero.Character.SetParameter("haste", 1);
            hero.Character.SetParameter("speed", float.NaN);
            hero.Advance(1);
        }
        Console.WriteLine(hero.Log);
        Check(hero.Log.Warnings.Count == 4 && hero.Log.Errors.Count == 0 && hero.Instance.Action() == "walk", hero.Log);
        Check(hero.Log.Warnings[1].EndsWith("It has \"sword\"."), hero.Log);
    }

    static void BadRootsAreToldOnce()
    {
        var hero = NewHero("walk");
        var rest = PoseOf(hero.Model).Skip(1).ToArray();
        Action<Float3, Float3> advanceAt = (position, scale) =>
        {
            hero.Root.Local = new Trs(position, Rotation.Identity, scale);
            hero.Advance(3);
        };
        advanceAt(new Float3(), new Float3(0, 0, 0));
        Check($"{hero.Log}" == "", hero.Log);
        advanceAt(new Float3(), new Float3(1, 2, 1));
        Check(hero.Log.Warnings.Single().Contains("scale"), hero.Log);
        advanceAt(new Float3(float.NaN, 0, 0), new Float3(1, 1, 1));
        Check(hero.Log.Warnings.Count == 2 && AreNear(PoseOf(hero.Model).Skip(1).ToArray(), rest), hero.Log);

        // Nor does a bone or a weight that is no number get anywhere.
        advanceAt(new Float3(), new Float3(1, 1, 1));
        hero.Bone("spine").MoveTo(new Vector3(float.NaN, 0, 0));
        FaceOf(hero).Weights[0] = float.NaN;
        hero.Advance(3, AnimationSource.Animator);
        Check(hero.Root.All.All(node => !float.IsNaN(node.Position.Length())) && hero.Log.Errors.Count == 0, hero.Log);
    }

    /// <summary>It works in the current folder, as Unity does in a project's.</summary>
    static void ExportsAreFound()
    {
        var paths = new[]
        {
            "Assets/hero/a.b.rig.json", "Assets/hero/a.b.clips.bin", "Assets/hero/a.b.glb", "Assets/saved.rig.json",
            "Assets/stray.clips.bin", "Assets/StreamingAssets/late.rig.json", "Packages/other/their.rig.json",
        };
        foreach (string path in paths)
        {
            Directory.CreateDirectory(Path.GetDirectoryName(path));
            File.WriteAllText(path, "");
        }
        var found = ExportFiles.Among(paths, paths).ToArray();
        Check(found.Length == 3 && found[0].Asset == "Assets/hero/a.b.rigsmith.asset" && found[0].Fault == null);
        Check(found[1].Fault.Contains("no saved.clips.bin") && found[2].Fault.Contains("no stray.rig.json"));
    }
}
