-- Prints a line once one frame has been shown.
FirstFrame = {}

function FirstFrame:OnUpdate()
    if Application.GetFrame() == 1 then
        print(1)
        Application.Quit()
    end
end
