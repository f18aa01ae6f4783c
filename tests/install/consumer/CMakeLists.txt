cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C)

find_package(pinion 0.1 REQUIRED)
add_executable(game game.c)
target_link_libraries(game PRIVATE pinion::pinion)
