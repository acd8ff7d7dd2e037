// Each call that Tests.cs does not make: that it reaches its own function, with its arguments in order.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Rigsmith;

static partial class Tests
{
    const float Frame = 1f / 60;

    static void Advance(int frames)
    {
        for (int frame = 0; frame < frames; frame++) hero.Update(Frame, inputs);
    }

    static void CheckRefused(Action call, string word)
    {
        var error = Thrown<RigsmithException>(call);
        Check(error.Code == ErrorCode.Refused && error.Message.Length > 0);
    }

    static int ShapeOf(string name) => Array.FindIndex(solver.ShapeNames(), shape => shape.Value == name);

    static float WeightOf(string shape)
    {
        var weights = new float[solver.ShapeNames().Length];
        hero.ShapeWeights(weights);
        return weights[ShapeOf(shape)];
    }

    /// <summary>In degrees from rest, about the model's axes.</summary>
    static Float3 TurnOf(string role)
    {
        var freedoms = new float[6 * solver.BoneCount];
        hero.CapturePose(freedoms);
        int start = 6 * BoneOf(role) + 3;
        return new Float3(freedoms[start], freedoms[start + 1], freedoms[start + 2]);
    }

    static void Names()
    {
        Check(solver.ActionNames().Contains("move") && !solver.ClipNames().Contains("move"));
        Check(solver.BlendParameterNames().Single() == "speed" && solver.OverrideNames().Single() == "tilt");
        Check(solver.GestureNames().Contains("chop") && solver.EmotionNames().Contains("happy"));
        Check(solver.GripNames().Single() == "sword");
        var reversed = Enumerable.Range(0, solver.BoneCount).Reverse().Select(solver.Bone).ToArray();
        int last = solver.BoneCount - 1;
        for (int bone = 0; bone <= last; bone++)
            if (reversed[bone].Parent >= 0) reversed[bone].Parent = last - reversed[bone].Parent;
        using (var bound = solver.ForSkeleton(reversed)) Check(bound.RoleBone("head") == last - BoneOf("head"));
    }

    static void Aiming()
    {
        CheckRefused(() => hero.Aim(Target.Angles(45, 0)), "move-aim");
        hero.Play("move-aim");
        hero.SetBlendParameter("speed", 0);
        hero.Aim(Target.Angles(45, 0));
        hero.SkipEasing();
        Advance(1);
        float left = Place("rightHand").X;
        hero.Aim(Target.Local(new Float3(3, 1.4f, 3)));
        hero.Settle(inputs);
        Check(Place("rightHand").X > left + 0.2f && hero.Action() == "move-aim" && hero.ClipVelocity().Z < 0.1f);
    }

    static void Pointing()
    {
        hero.Play("idle");
        hero.SetPointingArm(Side.Left);
        inputs.SetObject(2, Trs.At(new Float3(-2, 0, 2)));
        inputs.SetPointing(Target.OnObject(2, new Float3(0, 3, 0)));
        hero.Settle(inputs);
        Check(Place("leftHand").X < -0.4f && Place("leftHand").Y > 1.5f && Place("rightHand").Y < 1);
    }

    static void Turning()
    {
        hero.Play("idle");
        hero.SetRootMotionApplied(false);
        hero.SetGazeExtent(Extent.Body, orientation: true);
        inputs.SetGaze(Target.World(new Float3(2, 1.6f, -3)));
        Advance(15);
        Check(hero.RootMotion().Rotation.Y > 0);
    }

    static void Copies()
    {
        hero.Play("walk");
        inputs.SetLookAt(new Float3(3, 1.6f, 1));
        Advance(5);
        using (var twin = hero.Clone())
        using (var same = inputs.Clone())
        {
            twin.Update(Frame, same);
            Advance(1);
            Check(twin.Local(BoneOf("head")).Equals(hero.Local(BoneOf("head"))) && TurnOf("head").Y > 0);
        }
    }

    static void Gestures()
    {
        hero.SetOverrideWeight("tilt", 1);
        Advance(1);
        Check(Math.Abs(TurnOf("head").Z + 15) < 2);
        hero.SetOverrideWeight("tilt", 0);
        hero.Nod(1, 20, 1);
        Advance(15);
        Check(Math.Abs(TurnOf("head").X) > 3 && Math.Abs(TurnOf("head").Y) < 2);
        hero.Shake(1, 20, 1);
        Advance(15);
        Check(Math.Abs(TurnOf("head").Y) > 3 && hero.GestureStage("chop") == null);
        hero.SetChannelWeight("chop", 1, 1);
        CheckRefused(() => hero.SetChannelWeight("chop", 99, 1), "chop");
        hero.Gesture("chop", repeats: 1000);
        hero.Update(10, inputs);
        Check(hero.GestureStage("chop") != null);
        hero.FinishGesture("chop");
        hero.Update(10, inputs);
        Check(hero.GestureStage("chop") == null);
    }

    static void Holds()
    {
        hero.Play("at-table");
        Check(hero.HoldDrift(BoneOf("leftHand")) == null);
        hero.SetEffectorWeight(BoneOf("leftHand"), 1);
        hero.AddEffector(BoneOf("leftFoot"), 1);
        inputs.SetFloor(Limb.RightFoot, new Float3(0, 0.2f, 0), new Float3(0, 1, 0));
        hero.Settle(inputs);
        Check(hero.HoldStatus().Active == 2 && hero.HoldDrift(BoneOf("leftHand")) < 1e-3f
            && Place("rightFoot").Y > 0.2f);
        inputs.ClearFloor(Limb.RightFoot);
        hero.Settle(inputs);
        Check(Place("rightFoot").Y < 0.2f);
    }

    /// <summary>The sample's sword has one hand and no muzzle, so some of these can only be refused.</summary>
    static void Grips()
    {
        var stand = new Float3(0.2f, 1.1f, 0.35f);
        hero.SetGripWeight("sword", 1);
        hero.SetCarryWeight("sword", 0);
        hero.PlaceProp("sword", Trs.At(stand));
        hero.Settle(inputs);
        Check(Between(Place("rightHand"), stand) < 0.25f
            && Between(hero.PropTransform("sword").Position, stand) < 1e-4f);
        CheckRefused(() => hero.SetCarryWeight("axe", 0), "axe");
        CheckRefused(() => hero.MuzzleTransform("sword"), "muzzle");
        CheckRefused(() => hero.SetSecondHandWeight("sword", 0), "two-handed");
        CheckRefused(() => hero.HandOver("sword", "sword", 1), "hand over");
        using (var ghost = new Ghost(solver, Side.Left))
        {
            ghost.OnSetPosable += posable => Check(false);
            ghost.SetPosableQuietly("ball");
        }
    }

    static void Face()
    {
        hero.SetBlinking(false);
        hero.SetBlinkSeed(7);
        hero.Blink();
        Advance(5);
        Check(WeightOf("eyeBlinkLeft") > 0.5f);
        hero.SetEmotion("happy", 1);
        hero.DriveShape(ShapeOf("cheekPuff"), 0.25f);
        hero.SetViseme("aa", 1);
        hero.Settle(inputs);
        Check(WeightOf("mouthSmileLeft") > 0.5f && WeightOf("cheekPuff") == 0.25f && WeightOf("viseme_aa") == 1);
    }

    static void Speaking()
    {
        var cues = Encoding.UTF8.GetBytes("{\"mouthCues\": [{\"start\": 0, \"end\": 2, \"value\": \"D\"}]}");
        using (var timed = Speech.FromRhubarb(cues))
        using (var written = Speech.FromText("Good morning to you all"))
        {
            Check(timed.Seconds() == 2 && written.Seconds() > 0.5f);
            hero.Speak(timed);
        }
        Advance(1);
        Check(hero.IsSpeaking());
        hero.StopSpeaking();
        Check(!hero.IsSpeaking());
    }

    static void Layers()
    {
        var states = new List<KeyValuePair<string, string>>();
        hero.SetLayerParameter("Red", 1);
        inputs.SetTouchPoint(63, Place("head"));
        Advance(4);
        hero.LayerStates(states);
        Check(WeightOf("cheekPuff") > 0.8f && states.SequenceEqual(hero.LayerStates()) && states[0].Value == "On");
        hero.AddLayers("{\"name\": \"Extra\", \"parameters\": {\"more\": 3}}");
        hero.RemoveLayers("Extra");
        CheckRefused(() => hero.LayerParameter("more"), "more");
    }

    /// <summary>On a floor that slides with the root, the feet stay where they are on the body.</summary>
    static void MovingFloor()
    {
        Func<Probe, Hit?> deck = probe =>
            new Hit(new Float3(probe.Origin.X, 0, probe.Origin.Z), new Float3(0, 1, 0), movingObject: 5);
        hero.Play("idle");
        var foot = new Float3();
        for (int frame = 0; frame < 120; frame++)
        {
            var place = Trs.At(new Float3(0.5f * Frame * Math.Max(0, frame - 30), 0, 0));
            inputs.SetRoot(place);
            inputs.SetObject(5, place);
            Advance(1);
            hero.CastProbes(inputs, deck);
            if (frame <= 30) foot = Place("leftFoot");
            Check(Between(Place("leftFoot"), foot) < 0.002f);
        }
    }
}
