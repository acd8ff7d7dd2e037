// Tests of the package's Core folder, on the real library and a scene with no engine. `../test` makes the folders.
// Usage: Tests sample EXPORT | agreement FOLDER... | library EXPORT WORDS

using System;
using System.IO;
using System.Json;
using System.Linq;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Text;
using Rigsmith;
using Rigsmith.Core;

/// <summary>An export's folder.</summary>
sealed class Files
{
    public readonly string Name;
    public readonly byte[] Rig, ClipData;
    public readonly Glb Model;

    public Files(string folder)
    {
        string rig = Directory.GetFiles(folder, "*.rig.json").Single();
        Name = Path.GetFileName(rig);
        Rig = File.ReadAllBytes(rig);
        ClipData = File.ReadAllBytes(Path.Combine(folder, Name.Replace(".rig.json", ".clips.bin")));
        Model = new Glb(Path.Combine(folder, Name.Replace(".rig.json", ".glb")));
    }

    public Export Export() => new Export(Name, Rig, ClipData);

    public Export Edited(Action<JsonValue> edit)
    {
        var json = JsonValue.Parse(Encoding.UTF8.GetString(Rig));
        edit(json);
        return new Export(Name, Encoding.UTF8.GetBytes(json.ToString()), ClipData);
    }
}

/// <summary>A model with a character on it, as the component makes them.</summary>
sealed class Hero
{
    public const float Frame = 1f / 60;

    public readonly Model Model;
    public readonly Log Log = new Log();
    public readonly Character Character;

    public Hero(Model model, Export export, Node holder = null)
    {
        Model = model;
        Character = new Character(holder ?? model.Root, Log) { Mover = model.Root.Move };
        Character.Load(export);
    }

    public Node Root => Model.Root;
    public Instance Instance => Character.Instance;

    public Node Bone(string role) => (Node)Character.Bone(role);

    public void Advance(int frames, AnimationSource source = AnimationSource.Rig)
    {
        for (int frame = 0; frame < frames; frame++) Character.Update(Frame, source);
    }
}

static partial class Tests
{
    /// <summary>The export of packaging/engines/sample.rig.json.</summary>
    static Files sample;

    static int Main(string[] arguments)
    {
        if (arguments[0] == "agreement")
            return Run(arguments.Skip(1).Select<string, Action>(folder => () => AgreesWithTheEditor(folder)).ToArray());
        sample = new Files(arguments[1]);
        if (arguments[0] == "library") return Run(() => CheckRefused(sample.Export(), NewModel(), arguments[2]));
        return Run(
            NothingPilesUp, TheGamesObjectsAreLeftAlone, TargetsAreFollowedAndLetGo, ShapesAddToTheAnimators,
            ShapesAreFoundUnderOtherNames, LayersHideMeshes, PropsFollowTheirGrips, EventsAreGiven,
            RootMotionMovesTheRoot, ACrowdSharesASolver, ReloadingKeepsThePlace, FramesMakeNoGarbage, StairsAreWalked,
            FeetRideAMovingFloor, AFloorIsSeenToMove, BadExportsAreRefused, WrongSkeletonsAreRefused,
            WrongNamesAreToldOnce, BadRootsAreToldOnce, ExportsAreFound, DetailIsSetAndKept);
    }

    /// <summary>Gives how many failed.</summary>
    static int Run(params Action[] tests)
    {
        int failed = 0;
        foreach (var test in tests)
        {
            try { test(); }
            catch (Exception error)
            {
                Console.Error.WriteLine(error);
                failed++;
            }
        }
        Console.WriteLine($"{tests.Length - failed} of {tests.Length} passed");
        return failed;
    }

    static void Check(bool truth, object seen = null, [CallerMemberName] string test = "",
        [CallerLineNumber] int line = 0)
    {
        if (!truth) throw new Exception($"the check on line {line}, in {test}, failed: {seen}");
    }

    static Model NewModel(Importer importer = Importer.GltFast) => new Model(sample.Model, importer);

    static Hero NewHero(string action = null, Export export = null, Model model = null)
    {
        var hero = new Hero(model ?? NewModel(), export ?? sample.Export());
        Check(hero.Character.IsRunning && (action == null || hero.Character.Play(action)) && $"{hero.Log}" == "",
            hero.Log);
        return hero;
    }

    static Trs[] PoseOf(Model model) => model.Root.All.Where(node => node.Exists).Select(node => node.Local).ToArray();

    static bool AreNear(Trs[] first, Trs[] second) => first.Zip(second, Places.IsNear).All(isNear => isNear);

    static Rotation Yaw(float radians) => Quaternion.CreateFromAxisAngle(Vector3.UnitY, radians).Plain();
}
