// Recordings, played back. An input is a whole file if it has the signature, and otherwise the entries, which
// are packed here so that the checksums hold.
#include "app/recording.h"

#include "fuzz/fuzz.h"
#include "net/host.h"

#include <zlib.h>

enum {
    TICKS = 12
};

static void write_packed(const pni_bytes* entries)
{
    z_stream packer = {.next_in = (Bytef*)entries->data, .avail_in = (uInt)entries->size};
    deflateInit2(&packer, Z_NO_COMPRESSION, Z_DEFLATED, 9, 1, Z_DEFAULT_STRATEGY); // the least memory
    packer.avail_out = (uInt)(2 * entries->size + 64);
    Bytef* packed = packer.next_out = pni_alloc(packer.avail_out);
    deflate(&packer, Z_SYNC_FLUSH);

    pni_buffer file = {0};
    pni_buffer_add(&file, PNI_RECORDING_SIGNATURE, PNI_SIGNATURE_SIZE);
    pni_buffer_add_number(&file, PNI_RECORDING_VERSION, PNI_WORD);
    size_t head = file.count;
    pni_buffer_add_number(&file, (uint32_t)packer.total_out, PNI_WORD);
    pni_buffer_add_number(&file, (uint32_t)crc32_z(0, packed, packer.total_out), PNI_WORD);
    pni_buffer_add_number(&file, (uint32_t)crc32_z(0, (Bytef*)file.items + head, file.count - head),
                          PNI_WORD);
    pni_buffer_add(&file, (char*)packed, packer.total_out);
    fuzz_write("input.rec", file.items, file.count);
    deflateEnd(&packer);
    free(file.items);
    free(packed);
}

static pn_world* server;

static pn_world* find_server(void* context, int port)
{
    (void)context, (void)port;
    return server;
}

static void open_no_socket(pn_world* world)
{
    pni_net_confine(world, (pni_net_lan){.find_server = find_server});
}

static pn_game_def game_def(void)
{
    return (pn_game_def){fuzz_world_def(), pn_window_defaults(), fuzz_folder(), .setup = open_no_socket,
                         .headless = true, .frames = TICKS,      .port = -1};
}

static void run(const pni_bytes* input)
{
    bool is_file = input->data[0] == PNI_RECORDING_SIGNATURE[0];
    is_file ? fuzz_write("input.rec", input->data, input->size) : write_packed(input);
    char* path = pni_copy_text(fuzz_path("input.rec"));
    pni_recording recording;
    if (pni_recording_read(path, &recording, &(pn_error){0})) { // a game takes far longer to open
        pni_recording_free(&recording);
        pn_game_def def = game_def();
        def.replay = path;
        pn_game* game = pn_game_open(&def);
        while (pn_game_step(game)) {
        }
        pn_game_close(game);
    }
    free(path);
}

// Seeds

// A replay ends where it diverges, unless it is from another build and so is not checked.
static void sow_recording(const char* path, fuzz_sow_fn* sow)
{
    pni_recording recording;
    fuzz_expect(pni_recording_read(path, &recording, &(pn_error){0}));
    sow(recording.entries.data, recording.entries.size);
    *(char*)recording.build = '?';
    sow(recording.entries.data, recording.entries.size);
    pni_recording_free(&recording);

    pni_bytes file = fuzz_read(path);
    sow(file.data, file.size);
    free(file.data);
}

static pn_game* open_recorded(const char* path, pn_net_role role, const char* scene)
{
    static const char* const arguments[] = {"word"};
    pn_game_def def = game_def();
    def.record = path;
    def.record_full = role == PN_NET_OFFLINE;
    def.role = role;
    def.scene = scene;
    def.input = role == PN_NET_SERVER ? NULL : FUZZ_REPOSITORY "/tests/fuzz/seeds/script/events.input";
    def.argument_count = 1;
    def.arguments = arguments;
    return pn_game_open(&def);
}

static void seed(fuzz_sow_fn* sow)
{
    char* paths[] = {pni_copy_text(fuzz_path("alone.rec")), pni_copy_text(fuzz_path("server.rec")),
                     pni_copy_text(fuzz_path("client.rec"))};
    pn_game* games[] = {open_recorded(paths[0], PN_NET_OFFLINE, "outside"),
                        open_recorded(paths[1], PN_NET_SERVER, "online"), NULL};
    server = pn_game_world(games[1]);
    games[2] = open_recorded(paths[2], PN_NET_CLIENT, "online");
    for (size_t i = 0; i < TICKS * PNI_COUNT(games); i++) {
        pn_game_step(games[i % PNI_COUNT(games)]);
    }
    server = NULL;
    for (size_t i = 0; i < PNI_COUNT(games); i++) {
        pn_game_close(games[i]);
        sow_recording(paths[i], sow);
        free(paths[i]);
    }
}

const fuzz_target fuzz_recording = {"recording", FUZZ_BYTES, run, seed};
