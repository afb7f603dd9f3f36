/* The hierarchy, and the instances that it places. */
#ifndef WN_ASSETS_NODES_H
#define WN_ASSETS_NODES_H

#include "assets/loader.h"

/* A root without a mesh, and with `local` as its matrix. Set `parent` afterwards, and its
 * translation, rotation and scale, which the second call takes from the matrix. */
wn_result wn_add_node(wn_loader *loader, const char *name, const double local[16], uint32_t *index);
void wn_node_decompose(wn_asset_node *node);
/* Once every node has its parent: links the children, and works out the world matrices. */
wn_result wn_link_nodes(wn_loader *loader);
/* Its translation, rotation and scale, as wn_matrix_from_parts takes them. */
void wn_node_parts(const wn_asset_node *node, double parts[3][4]);
/* After wn_link_nodes. */
void wn_node_world(const wn_loader *loader, uint32_t node, double world[16]);

/* Makes room for so many in all. */
wn_result wn_reserve_instances(wn_loader *loader, double count);
/* One of a node's mesh. Those of one node come together. */
void wn_add_instance(wn_loader *loader, uint32_t node, const double world[16]);
/* Of a node that can move: the matrix, within it, of one of its own instances, counted from 0. */
void wn_instance_local(const wn_whole_asset *whole, uint32_t node, uint32_t instance,
                       double local[16]);
/* For a format without a hierarchy: a root that shows a mesh, moved by `offset`. */
wn_result wn_add_root(wn_loader *loader, uint32_t mesh, const double offset[3]);

/* A value past a float's range becomes infinite, for the later steps to refuse or mend. */
float wn_narrowed(double value);
/* Of an affine matrix. */
void wn_matrix_narrow(const double matrix[16], float narrow[16]);
void wn_matrix_widen(const float matrix[16], double wide[16]);
/* Whether floats would blur what lies in this box. */
bool wn_is_too_far_out(double box[2][3]);

/* The quaternion need not have unit length. */
void wn_matrix_from_parts(const double translation[3], const double rotation[4],
                          const double scale[3], double matrix[16]);
/* Of affine matrices. `product` is neither of them. */
void wn_matrix_multiply(const double a[16], const double b[16], double product[16]);
/* Of an affine matrix. False if it has none. */
bool wn_matrix_invert(const double matrix[16], double inverse[16]);

#endif
