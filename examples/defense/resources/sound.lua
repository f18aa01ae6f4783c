-- Channel 0 is the music's. Effects take the others in turn, so that they overlap.
local sound = {}

local EFFECT_CHANNELS = 24
local channel, muted = 0, false

function sound.play(clip)
    channel = channel % EFFECT_CHANNELS + 1
    Audio.Play(channel, clip, false)
end

function sound.music(clip, loops)
    Audio.Play(0, clip, loops)
end

function sound.toggle_mute()
    muted = not muted
    for each = 0, EFFECT_CHANNELS do
        Audio.SetVolume(each, muted and 0 or 128)
    end
end

return sound
