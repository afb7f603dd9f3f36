#include "cubes/osg_cubes.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include <osg/FrameBufferObject>
#include <osg/GLObjects>
#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osg/Program>
#include <osgUtil/SceneView>
#include <osgUtil/Statistics>

const bool osg_cubes_built = true;

struct osg_cubes {
    const cubes *workload = nullptr;
    osg::ref_ptr<osgUtil::SceneView> view;
    osg::ref_ptr<osg::Uniform> projection;
    osg::ref_ptr<osg::DrawElementsUShort> indices;
};

namespace {

/* Each group of the upper level has this many groups a side, each with about this many cubes. From
 * 4 to 16 groups, and from 16 to 128 cubes, a frame's time changes by under 5%. */
constexpr int INNER_SIDE = 8;
constexpr double CUBES_IN_A_GROUP = 64;

osg::ref_ptr<osg::Vec3Array> vectors_of(const float (*values)[3]) {
    osg::ref_ptr<osg::Vec3Array> array = new osg::Vec3Array(osg::Array::BIND_PER_VERTEX);
    for (int i = 0; i < CUBE_VERTICES; i++)
        array->push_back({values[i][0], values[i][1], values[i][2]});
    return array;
}

osg::ref_ptr<osg::Geometry> make_cube(const cube_meshes &meshes, osg::DrawElementsUShort *indices) {
    osg::ref_ptr<osg::Geometry> cube = new osg::Geometry;
    cube->setDataVariance(osg::Object::STATIC);
    cube->setUseDisplayList(false);
    cube->setUseVertexBufferObjects(true);
    cube->setVertexArray(vectors_of(meshes.positions));
    cube->setVertexAttribArray(1, vectors_of(meshes.normals));
    cube->addPrimitiveSet(indices);
    return cube;
}

osg::Group *add_child(osg::Group &parent, osg::Group *child) {
    child->setDataVariance(osg::Object::STATIC);
    parent.addChild(child);
    return child;
}

using cell = std::vector<const float *>;

/* The cubes' transforms by cell of the lower level. The cells of one upper group lie together. */
std::vector<cell> sort_into_cells(const cubes &workload) {
    const int outer_side =
        static_cast<int>(std::ceil(std::sqrt(workload.count / CUBES_IN_A_GROUP) / INNER_SIDE));
    const int columns = outer_side * INNER_SIDE;
    const auto column_of = [&](double coordinate) {
        return std::clamp(static_cast<int>((coordinate / workload.side + 0.5) * columns), 0,
                          columns - 1);
    };
    std::vector<cell> cells(static_cast<size_t>(columns) * columns);
    for (size_t i = 0; i < workload.count; i++) {
        const float *transform = workload.transforms + 16 * i;
        const int x = column_of(transform[12]);
        const int z = column_of(transform[14]);
        const int outer = z / INNER_SIDE * outer_side + x / INNER_SIDE;
        cells[(outer * INNER_SIDE + z % INNER_SIDE) * INNER_SIDE + x % INNER_SIDE].push_back(
            transform);
    }
    return cells;
}

/* Nodes are made in the order that culling visits them, which suits the caches. */
osg::ref_ptr<osg::Group> make_graph(const cubes &workload, const osg::Geometry &shared) {
    const std::vector<cell> cells = sort_into_cells(workload);
    osg::ref_ptr<osg::Group> root = new osg::Group;
    for (auto next = cells.begin(); next != cells.end();) {
        osg::Group *outer = add_child(*root, new osg::Group);
        /* A copy shares the buffers. One node for all would take minutes to free, since each of
         * its parents searches the list of them. */
        const osg::ref_ptr<osg::Geometry> cube = new osg::Geometry(shared);
        cube->setUseVertexArrayObject(true);
        for (int i = 0; i < INNER_SIDE * INNER_SIDE; i++, ++next) {
            osg::Group *inner = add_child(*outer, new osg::Group);
            for (const float *transform : *next)
                add_child(*inner, new osg::MatrixTransform(osg::Matrix(transform)))->addChild(cube);
        }
    }
    return root;
}

osg::ref_ptr<osg::Program> make_program(const cubes &workload) {
    const std::string vertex = std::string("#version 450 compatibility\n#define SCENE_GRAPH") +
                               std::strchr(workload.vertex_shader, '\n');
    osg::ref_ptr<osg::Program> program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, vertex));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, workload.fragment_shader));
    return program;
}

osg::ref_ptr<osgUtil::SceneView> make_view(const cubes &workload) {
    osg::ref_ptr<osgUtil::SceneView> view = new osgUtil::SceneView;
    view->setDefaults(osgUtil::SceneView::NO_SCENEVIEW_LIGHT);
    view->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    view->setCullingMode(osg::CullSettings::VIEW_FRUSTUM_CULLING);
    view->setViewport(0, 0, static_cast<int>(workload.width), static_cast<int>(workload.height));
    view->setClearColor({0, 0, 0, 0});
    view->setDrawBufferValue(GL_COLOR_ATTACHMENT0_EXT);
    view->getState()->setCheckForGLErrors(osg::State::NEVER_CHECK_GL_ERRORS);
    return view;
}

} // namespace

osg_cubes *osg_cubes_create(const cubes *workload) try {
    auto graph = std::make_unique<osg_cubes>();
    graph->workload = workload;
    graph->view = make_view(*workload);
    graph->projection = new osg::Uniform("projection", osg::Matrixf());
    graph->indices =
        new osg::DrawElementsUShort(GL_TRIANGLES, CUBE_INDICES, workload->meshes.indices[0]);

    const osg::ref_ptr<osg::Group> root =
        make_graph(*workload, *make_cube(workload->meshes, graph->indices));
    osg::StateSet *state = root->getOrCreateStateSet();
    state->setAttribute(make_program(*workload));
    state->addUniform(graph->projection);
    state->setMode(GL_DEPTH_TEST, osg::StateAttribute::ON);
    state->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    graph->view->setSceneData(root);
    return graph.release();
} catch (const std::bad_alloc &) {
    return nullptr;
}

/* Objects that wait to be deleted at the program's exit would outlive OpenSceneGraph's statics. */
void osg_cubes_destroy(osg_cubes *graph) {
    if (!graph)
        return;
    const unsigned context = graph->view->getState()->getContextID();
    delete graph;
    osg::flushAllDeletedGLObjects(context);
}

void osg_cubes_choose_mesh(osg_cubes *graph, int mesh) {
    std::copy_n(graph->workload->meshes.indices[mesh], CUBE_INDICES, graph->indices->begin());
    graph->indices->dirty();
}

void osg_cubes_draw(osg_cubes *graph) {
    osgUtil::SceneView &view = *graph->view;
    view.setViewMatrix(osg::Matrixf(graph->workload->view));
    view.setProjectionMatrix(osg::Matrixf(graph->workload->projection));
    graph->projection->set(osg::Matrixf(graph->workload->projection));
    view.cull();
    view.draw();
    view.getState()->unbindVertexArrayObject();
}

uint32_t osg_cubes_drawn(const osg_cubes *graph) {
    osgUtil::Statistics statistics;
    graph->view->getStats(statistics);
    return static_cast<uint32_t>(statistics.numDrawables);
}
