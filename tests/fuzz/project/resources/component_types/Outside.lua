-- Learns each kind of thing that a recording keeps.
Outside = {}

function Outside:OnStart()
    self.known = { os.time(), os.clock(), os.date(), Input.GetClipboard(), Save.Read("slot"), arg[1] }
    Scene.Add("kept.scene")
end

function Outside:OnUpdate()
    self.now = { os.time(), os.clock(), Input.GetMousePosition(), Time.GetDelta() }
end
