cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C)

# Names that a game may well use itself.
add_custom_target(editor)
add_custom_target(examples)

if(ENGINE_URL)
    include(FetchContent)
    FetchContent_Declare(pinion GIT_REPOSITORY ${ENGINE_URL} GIT_TAG origin/main)
    FetchContent_MakeAvailable(pinion)
else()
    find_package(pinion 0.1 REQUIRED)
endif()
add_executable(game game.c)
target_link_libraries(game PRIVATE pinion::pinion)
