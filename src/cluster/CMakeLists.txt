warlife_library(cluster
  SOURCES band.cpp cluster.cpp link.cpp message.cpp partition.cpp rank_team.cpp resources.cpp split_engine.cpp
  LINKS warlife_lab)

if(WARLIFE_MPI)
  find_package(MPI COMPONENTS C)
endif()
if(WARLIFE_MPI AND MPI_C_FOUND)
  target_sources(warlife_cluster PRIVATE link_mpi.cpp)
  target_compile_definitions(warlife_cluster PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX INTERFACE WARLIFE_HAS_MPI)
  target_link_libraries(warlife_cluster PRIVATE MPI::MPI_C)
else()
  target_sources(warlife_cluster PRIVATE link_none.cpp)
endif()
