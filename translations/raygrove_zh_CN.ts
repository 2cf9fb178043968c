<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>raygrove::Text</name>
    <message>
        <source>Mesh</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>Triangles</source>
        <translation>三角形</translation>
    </message>
    <message>
        <source>Vertices</source>
        <translation>顶点</translation>
    </message>
    <message>
        <source>Objects</source>
        <translation>物体</translation>
    </message>
    <message>
        <source>Area</source>
        <translation>面积</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>node &quot;%1&quot;: %2</source>
        <translation>节点“%1”：%2</translation>
    </message>
    <message>
        <source>The graph has no Export or Viewer node.</source>
        <translation>节点图中没有导出节点或查看器节点。</translation>
    </message>
    <message>
        <source>Tree</source>
        <translation>树</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点数</translation>
    </message>
    <message>
        <source>Leaves</source>
        <translation>叶节点数</translation>
    </message>
    <message>
        <source>References</source>
        <translation>引用数</translation>
    </message>
    <message>
        <source>SAH cost</source>
        <translation>SAH 代价</translation>
    </message>
    <message>
        <source>Sibling overlap</source>
        <translation>兄弟节点重叠率</translation>
    </message>
    <message>
        <source>Statistics</source>
        <translation>统计</translation>
    </message>
    <message>
        <source>EPO</source>
        <translation>EPO</translation>
    </message>
    <message>
        <source>Depth</source>
        <translation>深度</translation>
    </message>
    <message>
        <source>Duplication</source>
        <translation>重复率</translation>
    </message>
    <message>
        <source>Empty space</source>
        <translation>空白空间</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Build time</source>
        <translation>构建时间</translation>
    </message>
    <message>
        <source>Nodes per ray</source>
        <translation>每光线节点数</translation>
    </message>
    <message>
        <source>Triangles per ray</source>
        <translation>每光线三角形数</translation>
    </message>
    <message>
        <source>Command line</source>
        <translation>命令行</translation>
    </message>
    <message>
        <source>By level</source>
        <translation>按层级</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>层级</translation>
    </message>
    <message>
        <source>By leaf size</source>
        <translation>按叶节点大小</translation>
    </message>
    <message>
        <source>Leaf size</source>
        <translation>叶节点大小</translation>
    </message>
    <message>
        <source>Triangles in the leaf.</source>
        <translation>叶节点中的三角形数。</translation>
    </message>
    <message>
        <source>Duplication limit</source>
        <translation>重复上限</translation>
    </message>
    <message>
        <source>Empty</source>
        <translation>空</translation>
    </message>
    <message>
        <source>Triangle %1 is in no leaf.</source>
        <translation>三角形 %1 不在任何叶节点中。</translation>
    </message>
    <message>
        <source>Verification</source>
        <translation>验证结果</translation>
    </message>
    <message>
        <source>The tree that was checked.</source>
        <translation>被检查的树。</translation>
    </message>
    <message>
        <source>Structure</source>
        <translation>结构</translation>
    </message>
    <message>
        <source>Rays</source>
        <translation>光线</translation>
    </message>
    <message>
        <source>Random rays, and rays aimed at vertices, edges and faces.</source>
        <translation>随机光线，以及瞄准顶点、边和面的光线。</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>Sweep SAH</source>
        <translation>全扫描 SAH</translation>
    </message>
    <message>
        <source>Binned SAH</source>
        <translation>分桶 SAH</translation>
    </message>
    <message>
        <source>PLOC</source>
        <translation>PLOC</translation>
    </message>
    <message>
        <source>%1 cannot be written: %2</source>
        <translation>无法写入 %1：%2</translation>
    </message>
    <message>
        <source>Nodes visited</source>
        <translation>访问的节点</translation>
    </message>
    <message>
        <source>Triangles tested</source>
        <translation>三角形求交次数</translation>
    </message>
    <message>
        <source>Boxes tested</source>
        <translation>包围盒求交次数</translation>
    </message>
    <message>
        <source>Planes tested</source>
        <translation>求交的平面</translation>
    </message>
    <message>
        <source>Leaves visited</source>
        <translation>访问的叶节点</translation>
    </message>
    <message>
        <source>Wasted nodes</source>
        <translation>无效访问节点</translation>
    </message>
    <message>
        <source>Weighted cost</source>
        <translation>加权代价</translation>
    </message>
    <message>
        <source>All rays</source>
        <translation>全部光线</translation>
    </message>
    <message>
        <source>Shadow rays</source>
        <translation>阴影光线</translation>
    </message>
    <message>
        <source>%1 · %2</source>
        <translation>%1 · %2</translation>
    </message>
    <message>
        <source>Difference: %1</source>
        <translation>差值：%1</translation>
    </message>
    <message>
        <source>mean %1   median %2</source>
        <translation>均值 %1   中位数 %2</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>%1  minus  %2</source>
        <translation>%1  减  %2</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>There is not enough memory.</source>
        <translation>内存不足。</translation>
    </message>
    <message>
        <source>node %1</source>
        <translation>节点 %1</translation>
    </message>
    <message>
        <source>the graph</source>
        <translation>节点图</translation>
    </message>
    <message>
        <source>a number from %1 to %2</source>
        <translation>%1 到 %2 之间的数</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true 或 false</translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation>%1 之一</translation>
    </message>
    <message>
        <source>three numbers from %1 to %2</source>
        <translation>%1 到 %2 之间的三个数</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>%1 must be %2, not %3.</source>
        <translation>%1 必须是 %2，而不是 %3。</translation>
    </message>
    <message>
        <source>elements</source>
        <translation>元素</translation>
    </message>
    <message>
        <source>%1 is not a glTF component type</source>
        <translation>%1 不是 glTF 分量类型</translation>
    </message>
    <message>
        <source>bytes</source>
        <translation>字节</translation>
    </message>
    <message>
        <source>the required extension %1 is not supported</source>
        <translation>不支持必需的扩展 %1</translation>
    </message>
    <message>
        <source>buffer %1</source>
        <translation>缓冲区 %1</translation>
    </message>
    <message>
        <source>accessor %1</source>
        <translation>访问器 %1</translation>
    </message>
    <message>
        <source>mesh %1</source>
        <translation>网格 %1</translation>
    </message>
    <message>
        <source>node %1 has two parents, or is part of a cycle</source>
        <translation>节点 %1 有两个父节点，或位于环中</translation>
    </message>
    <message>
        <source>the file is empty</source>
        <translation>文件是空的</translation>
    </message>
    <message>
        <source>line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>free-form surfaces are not supported; export them as polygons</source>
        <translation>不支持自由曲面；请导出为多边形</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not an OBJ statement</source>
        <translation>“%1”不是 OBJ 语句</translation>
    </message>
    <message>
        <source>vertices</source>
        <translation>顶点</translation>
    </message>
    <message>
        <source>faces</source>
        <translation>面</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a PLY type</source>
        <translation>“%1”不是 PLY 类型</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a PLY format</source>
        <translation>“%1”不是 PLY 格式</translation>
    </message>
    <message>
        <source>byte %1: %2</source>
        <translation>第 %1 字节：%2</translation>
    </message>
    <message>
        <source>&quot;%1&quot; elements</source>
        <translation>“%1”元素</translation>
    </message>
    <message>
        <source>&quot;%1&quot; in column %2 is not a number</source>
        <translation>%2 列中的“%1”不是数字</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a number</source>
        <translation>“%1”不是数字</translation>
    </message>
    <message>
        <source>triangles</source>
        <translation>三角形</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>XML entities are not supported</source>
        <translation>不支持 XML 实体</translation>
    </message>
    <message>
        <source>Exact SAH</source>
        <translation>精确 SAH</translation>
    </message>
    <message>
        <source>there are no faces</source>
        <translation>没有任何面</translation>
    </message>
    <message>
        <source>there are %1 vertices but no faces</source>
        <translation>有 %1 个顶点，但没有面</translation>
    </message>
    <message>
        <source>Pink</source>
        <translation>粉色</translation>
    </message>
    <message>
        <source>Duplicate faces</source>
        <translation>重复面</translation>
    </message>
    <message>
        <source>Yellow</source>
        <translation>黄色</translation>
    </message>
    <message>
        <source>Non-manifold edges</source>
        <translation>非流形边</translation>
    </message>
    <message>
        <source>Green</source>
        <translation>绿色</translation>
    </message>
    <message>
        <source>Slivers</source>
        <translation>狭长三角形</translation>
    </message>
    <message>
        <source>Red</source>
        <translation>红色</translation>
    </message>
    <message>
        <source>Dark blue</source>
        <translation>深蓝</translation>
    </message>
    <message>
        <source>Light blue</source>
        <translation>浅蓝</translation>
    </message>
    <message>
        <source>Mesh Report</source>
        <translation>网格报告</translation>
    </message>
    <message>
        <source>Count</source>
        <comment>how many</comment>
        <translation>数量</translation>
    </message>
    <message>
        <source>First triangle</source>
        <translation>首个三角形</translation>
    </message>
    <message>
        <source>Furnished room</source>
        <translation>有家具的房间</translation>
    </message>
    <message>
        <source>Large walls and small, detailed objects.</source>
        <translation>大片的墙面和细小精致的物体。</translation>
    </message>
    <message>
        <source>Knot</source>
        <translation>纽结</translation>
    </message>
    <message>
        <source>Trophy in a stadium</source>
        <translation>体育场中的奖杯</translation>
    </message>
    <message>
        <source>Terrain</source>
        <translation>地形</translation>
    </message>
    <message>
        <source>A node with at most this many triangles is a leaf.</source>
        <translation>三角形不多于此数的节点即为叶节点。</translation>
    </message>
    <message>
        <source>Bins</source>
        <translation>桶数</translation>
    </message>
    <message>
        <source>Empty-space bonus</source>
        <translation>空白区域奖励系数</translation>
    </message>
    <message>
        <source>Reinsertion passes</source>
        <translation>重插入轮数</translation>
    </message>
    <message>
        <source>BVH</source>
        <translation>BVH</translation>
    </message>
    <message>
        <source>KD-Tree</source>
        <translation>KD 树</translation>
    </message>
    <message>
        <source>Brute Force</source>
        <translation>暴力求交</translation>
    </message>
    <message>
        <source>No accelerator: every ray tests every triangle.</source>
        <translation>不用加速结构：每条光线与每个三角形求交。</translation>
    </message>
    <message>
        <source>The deepest level that is drawn; the root is level 0.</source>
        <translation>绘制的最深层级；根为第 0 层。</translation>
    </message>
    <message>
        <source>Only this level</source>
        <translation>仅此层</translation>
    </message>
    <message>
        <source>Draws one level instead of a range.</source>
        <translation>只绘制一层，而不是一个范围。</translation>
    </message>
    <message>
        <source>From level</source>
        <translation>起始层</translation>
    </message>
    <message>
        <source>The first level of the range.</source>
        <translation>范围中的第一层。</translation>
    </message>
    <message>
        <source>Dimmed</source>
        <translation>变暗</translation>
    </message>
    <message>
        <source>Hidden</source>
        <translation>隐藏</translation>
    </message>
    <message>
        <source>Shown</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>KD-tree</source>
        <translation>KD 树</translation>
    </message>
    <message>
        <source>Cells</source>
        <translation>单元</translation>
    </message>
    <message>
        <source>Split planes</source>
        <translation>划分平面</translation>
    </message>
    <message>
        <source>Line width</source>
        <translation>线宽</translation>
    </message>
    <message>
        <source>Camera</source>
        <translation>相机</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Position</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>The point that the camera looks at and orbits about.</source>
        <translation>相机注视并环绕的点。</translation>
    </message>
    <message>
        <source>Field of view</source>
        <translation>视场角</translation>
    </message>
    <message>
        <source>Orthographic</source>
        <translation>正交</translation>
    </message>
    <message>
        <source>Parallel rays, with no perspective.</source>
        <translation>平行光线，没有透视。</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>上方向</translation>
    </message>
    <message>
        <source>Transform</source>
        <translation>变换</translation>
    </message>
    <message>
        <source>Translation</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>Rotation</source>
        <translation>旋转</translation>
    </message>
    <message>
        <source>Scale</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>A negative factor mirrors the mesh.</source>
        <translation>负的系数会使网格镜像。</translation>
    </message>
    <message>
        <source>Join</source>
        <translation>合并</translation>
    </message>
    <message>
        <source>Meshes</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>Scatter</source>
        <translation>散布</translation>
    </message>
    <message>
        <source>Spacing</source>
        <translation>间距</translation>
    </message>
    <message>
        <source>Hide Objects</source>
        <translation>隐藏物体</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Width</source>
        <comment>of a picture</comment>
        <translation>宽度</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>高度</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列数</translation>
    </message>
    <message>
        <source>Background</source>
        <translation>背景</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>计数</translation>
    </message>
    <message>
        <source>Box weight</source>
        <translation>包围盒权重</translation>
    </message>
    <message>
        <source>Plane weight</source>
        <translation>平面权重</translation>
    </message>
    <message>
        <source>Triangle weight</source>
        <translation>三角形权重</translation>
    </message>
    <message>
        <source>Logarithmic scale</source>
        <translation>对数刻度</translation>
    </message>
    <message>
        <source>Stack</source>
        <translation>栈</translation>
    </message>
    <message>
        <source>Full stack</source>
        <translation>完整栈</translation>
    </message>
    <message>
        <source>Short stack</source>
        <translation>短栈</translation>
    </message>
    <message>
        <source>Stackless</source>
        <translation>无栈</translation>
    </message>
    <message>
        <source>Escape links in a BVH, and ropes in a KD-tree.</source>
        <translation>BVH 使用跳转链接（escape link），KD 树使用线索（rope）。</translation>
    </message>
    <message>
        <source>Stack size</source>
        <translation>栈大小</translation>
    </message>
    <message>
        <source>Entries in the short stack.</source>
        <translation>短栈的项数。</translation>
    </message>
    <message>
        <source>Near child first</source>
        <translation>近的子节点优先</translation>
    </message>
    <message>
        <source>Otherwise children are visited in the tree&apos;s fixed order.</source>
        <translation>否则按树的固定顺序访问子节点。</translation>
    </message>
    <message>
        <source>Skips triangles that the ray has tested in an earlier cell.</source>
        <translation>跳过光线在先前单元中已求交过的三角形。</translation>
    </message>
    <message>
        <source>Heatmap</source>
        <translation>热力图</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差值</translation>
    </message>
    <message>
        <source>Material</source>
        <translation>材质</translation>
    </message>
    <message>
        <source>Surface</source>
        <translation>表面</translation>
    </message>
    <message>
        <source>Diffuse</source>
        <translation>漫反射</translation>
    </message>
    <message>
        <source>Mirror</source>
        <translation>镜面</translation>
    </message>
    <message>
        <source>One reflected ray.</source>
        <translation>一条反射光线。</translation>
    </message>
    <message>
        <source>Glass</source>
        <translation>玻璃</translation>
    </message>
    <message>
        <source>A refracted or a reflected ray.</source>
        <translation>一条折射或反射光线。</translation>
    </message>
    <message>
        <source>Refractive index</source>
        <translation>折射率</translation>
    </message>
    <message>
        <source>1.33 for water, 1.5 for glass.</source>
        <translation>水为 1.33，玻璃为 1.5。</translation>
    </message>
    <message>
        <source>Mesh File</source>
        <translation>网格文件</translation>
    </message>
    <message>
        <source>The mesh to read.</source>
        <translation>要读取的网格。</translation>
    </message>
    <message>
        <source>Highlighted</source>
        <translation>高亮网格</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>Smooth shading</source>
        <translation>平滑着色</translation>
    </message>
    <message>
        <source>Plot</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Draws a table&apos;s columns against each other.</source>
        <translation>把表格各列之间的关系画成图。</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>The kind of plot.</source>
        <translation>图表的类型。</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>折线图</translation>
    </message>
    <message>
        <source>Bar</source>
        <translation>柱状图</translation>
    </message>
    <message>
        <source>Scatter</source>
        <comment>a kind of plot</comment>
        <translation>散点图</translation>
    </message>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>格图</translation>
    </message>
    <message>
        <source>The column along the horizontal axis.</source>
        <translation>横轴所用的列。</translation>
    </message>
    <message>
        <source>The column along the vertical axis.</source>
        <translation>纵轴所用的列。</translation>
    </message>
    <message>
        <source>Logarithmic X</source>
        <translation>X 轴取对数</translation>
    </message>
    <message>
        <source>Logarithmic Y</source>
        <translation>Y 轴取对数</translation>
    </message>
    <message>
        <source>Subdivide</source>
        <translation>细分</translation>
    </message>
    <message>
        <source>Smooths a mesh by Loop subdivision.</source>
        <translation>用 Loop 细分使网格变平滑。</translation>
    </message>
    <message>
        <source>Levels</source>
        <translation>级数</translation>
    </message>
    <message>
        <source>Decimate</source>
        <translation>简化</translation>
    </message>
    <message>
        <source>Ratio</source>
        <translation>比率</translation>
    </message>
    <message>
        <source>Render</source>
        <translation>渲染</translation>
    </message>
    <message>
        <source>Shading</source>
        <translation>着色</translation>
    </message>
    <message>
        <source>Rendered</source>
        <translation>渲染</translation>
    </message>
    <message>
        <source>Ambient occlusion</source>
        <translation>环境光遮蔽</translation>
    </message>
    <message>
        <source>Normals</source>
        <translation>法线</translation>
    </message>
    <message>
        <source>Solid</source>
        <translation>实体</translation>
    </message>
    <message>
        <source>Plain shading, with no shadows.</source>
        <translation>简单着色，没有阴影。</translation>
    </message>
    <message>
        <source>Wireframe</source>
        <translation>线框</translation>
    </message>
    <message>
        <source>The edges of the triangles.</source>
        <translation>三角形的边。</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>采样数</translation>
    </message>
    <message>
        <source>Bounces</source>
        <translation>反弹次数</translation>
    </message>
    <message>
        <source>Self-check</source>
        <translation>自检</translation>
    </message>
    <message>
        <source>Reroute</source>
        <translation>转接点</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Sample Scene</source>
        <translation>示例场景</translation>
    </message>
    <message>
        <source>Scene</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>Which scene to generate.</source>
        <translation>生成哪个场景。</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>细节</translation>
    </message>
    <message>
        <source>Save Mesh</source>
        <translation>保存网格</translation>
    </message>
    <message>
        <source>Save Tree</source>
        <translation>保存树</translation>
    </message>
    <message>
        <source>Unnamed</source>
        <translation>未命名</translation>
    </message>
    <message>
        <source>%1 triangles</source>
        <translation>%1 个三角形</translation>
    </message>
    <message>
        <source>%1, %2 levels deep</source>
        <translation>%1，深 %2 层</translation>
    </message>
    <message>
        <source>At %1, %2, %3</source>
        <translation>位于 %1, %2, %3</translation>
    </message>
    <message>
        <source>Frames the mesh</source>
        <translation>框显网格</translation>
    </message>
    <message>
        <source>Panels: %1</source>
        <translation>面板数：%1</translation>
    </message>
    <message>
        <source>%1: %2 rows</source>
        <translation>%1：%2 行</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Trees</source>
        <translation>树</translation>
    </message>
    <message>
        <source>Views</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Accelerator</source>
        <translation>加速结构</translation>
    </message>
    <message>
        <source>Analysis</source>
        <translation>分析</translation>
    </message>
    <message>
        <source>Measures trees, side by side.</source>
        <translation>测量多棵树并排比较。</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>概要</translation>
    </message>
    <message>
        <source>Measure EPO</source>
        <translation>测量 EPO</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Verify</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>Every check passed</source>
        <translation>全部检查通过</translation>
    </message>
    <message>
        <source>Viewer</source>
        <translation>查看器</translation>
    </message>
    <message>
        <source>Wipe</source>
        <translation>划像</translation>
    </message>
    <message>
        <source>Divider</source>
        <translation>分隔线</translation>
    </message>
    <message>
        <source>From 0 at the left to 1 at the right.</source>
        <translation>最左为 0，最右为 1。</translation>
    </message>
    <message>
        <source>triangle %1 at t = %2</source>
        <translation>t = %2 处的三角形 %1</translation>
    </message>
    <message>
        <source>Brute force</source>
        <translation>暴力求交</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Snap</source>
        <translation>吸附</translation>
    </message>
    <message>
        <source>Fine</source>
        <translation>微调</translation>
    </message>
    <message>
        <source>Reset to Default</source>
        <translation>恢复默认值</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>A Value node drives this field.</source>
        <translation>此字段由值节点驱动。</translation>
    </message>
    <message>
        <source>Autosave failed. %1</source>
        <translation>自动保存失败。%1</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>已写入 %1</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Find Node</source>
        <translation>查找节点</translation>
    </message>
    <message>
        <source>The clipboard</source>
        <translation>剪贴板</translation>
    </message>
    <message>
        <source>Select</source>
        <translation>选择</translation>
    </message>
    <message>
        <source>Frame All</source>
        <translation>框显全部</translation>
    </message>
    <message>
        <source>Frame Selected</source>
        <translation>框显所选</translation>
    </message>
    <message>
        <source>Zoom In</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom Out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Arrange Nodes</source>
        <translation>整理节点</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>None</source>
        <translation>全不选</translation>
    </message>
    <message>
        <source>Invert</source>
        <translation>反选</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>移动</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>创建副本</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Delete and Reconnect</source>
        <translation>删除并重新连接</translation>
    </message>
    <message>
        <source>Detach from Links</source>
        <translation>从连线中分离</translation>
    </message>
    <message>
        <source>Mute</source>
        <translation>禁用</translation>
    </message>
    <message>
        <source>Collapse</source>
        <translation>折叠</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>Show in Viewport</source>
        <translation>在视口中显示</translation>
    </message>
    <message>
        <source>Join in New Frame</source>
        <translation>放入新框</translation>
    </message>
    <message>
        <source>Remove from Frame</source>
        <translation>从框中移出</translation>
    </message>
    <message>
        <source>Search…</source>
        <translation>搜索…</translation>
    </message>
    <message>
        <source>Add a node</source>
        <translation>添加节点</translation>
    </message>
    <message>
        <source>Pan</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>View node</source>
        <translation>查看节点</translation>
    </message>
    <message>
        <source>Cut links</source>
        <translation>切断连线</translation>
    </message>
    <message>
        <source>Detach or pan</source>
        <translation>分离或平移</translation>
    </message>
    <message>
        <source>No value</source>
        <translation>没有值</translation>
    </message>
    <message>
        <source>Write File</source>
        <translation>写入文件</translation>
    </message>
    <message>
        <source>Confirm</source>
        <translation>确认</translation>
    </message>
    <message>
        <source>Properties</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Drag a number, or click to type</source>
        <translation>拖动数值，或单击后输入</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>更换</translation>
    </message>
    <message>
        <source>Copy as CSV</source>
        <translation>复制为 CSV</translation>
    </message>
    <message>
        <source>No table</source>
        <translation>没有表格</translation>
    </message>
    <message>
        <source>Add a Statistics or Verify node to see its table here.</source>
        <translation>添加统计或验证节点，即可在此查看其表格。</translation>
    </message>
    <message>
        <source>Projector</source>
        <translation>投影仪</translation>
    </message>
    <message>
        <source>Walk</source>
        <translation>行走</translation>
    </message>
    <message>
        <source>Down and up</source>
        <translation>下降和上升</translation>
    </message>
    <message>
        <source>Faster</source>
        <translation>加速</translation>
    </message>
    <message>
        <source>Add a Viewer node, or Ctrl+Shift+click a node, to see it here.</source>
        <translation>添加查看器节点，或按住 Ctrl+Shift 单击节点，即可在此查看。</translation>
    </message>
    <message>
        <source>Orbit</source>
        <translation>环绕</translation>
    </message>
    <message>
        <source>Scroll to zoom</source>
        <translation>滚动以缩放</translation>
    </message>
    <message>
        <source>Viewpoint</source>
        <translation>视点</translation>
    </message>
    <message>
        <source>Navigation</source>
        <translation>导航</translation>
    </message>
    <message>
        <source>Front</source>
        <translation>前视图</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>后视图</translation>
    </message>
    <message>
        <source>Right</source>
        <translation>右视图</translation>
    </message>
    <message>
        <source>Left</source>
        <translation>左视图</translation>
    </message>
    <message>
        <source>Top</source>
        <translation>顶视图</translation>
    </message>
    <message>
        <source>Bottom</source>
        <translation>底视图</translation>
    </message>
    <message>
        <source>Orbit Left</source>
        <translation>向左环绕</translation>
    </message>
    <message>
        <source>Orbit Right</source>
        <translation>向右环绕</translation>
    </message>
    <message>
        <source>Orbit Up</source>
        <translation>向上环绕</translation>
    </message>
    <message>
        <source>Orbit Down</source>
        <translation>向下环绕</translation>
    </message>
    <message>
        <source>Play Levels</source>
        <translation>逐层播放</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Wipe With</source>
        <translation>划像对比</translation>
    </message>
    <message>
        <source>Export This View…</source>
        <translation>导出此视图…</translation>
    </message>
    <message>
        <source>Level %1–%2</source>
        <translation>第 %1–%2 层</translation>
    </message>
    <message>
        <source>Level %1</source>
        <translation>第 %1 层</translation>
    </message>
    <message>
        <source>Node Editor</source>
        <translation>节点编辑器</translation>
    </message>
    <message>
        <source>Viewport</source>
        <translation>视口</translation>
    </message>
    <message>
        <source>Editor type and area</source>
        <translation>编辑器类型与区域</translation>
    </message>
    <message>
        <source>Split Left and Right</source>
        <translation>左右拆分</translation>
    </message>
    <message>
        <source>Split Top and Bottom</source>
        <translation>上下拆分</translation>
    </message>
    <message>
        <source>Difference and Plots</source>
        <translation>差值与图表</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Graphs and meshes</source>
        <translation>节点图和网格</translation>
    </message>
    <message>
        <source>Open Recent</source>
        <translation>打开最近的文件</translation>
    </message>
    <message>
        <source>Open Sample</source>
        <translation>打开示例</translation>
    </message>
    <message>
        <source>Locate Missing Meshes…</source>
        <translation>查找缺失的网格…</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Save As…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>Run Export Nodes</source>
        <translation>运行导出节点</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
    <message>
        <source>A file is still being written.</source>
        <translation>还有文件正在写入。</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Ask Next Time</source>
        <translation>下次再问</translation>
    </message>
    <message>
        <source>Save the changes to this graph?</source>
        <translation>要保存对此节点图的更改吗？</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>No mesh is missing.</source>
        <translation>没有缺失的网格。</translation>
    </message>
    <message>
        <source>Keymap</source>
        <translation>键位映射</translation>
    </message>
    <message>
        <source>Window</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>Add Workspace</source>
        <translation>添加工作区</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Help</source>
        <translation>帮助</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Retry Failed Nodes</source>
        <translation>重试失败的节点</translation>
    </message>
    <message>
        <source>Search Commands…</source>
        <translation>搜索命令…</translation>
    </message>
    <message>
        <source>Full Screen</source>
        <translation>全屏</translation>
    </message>
    <message>
        <source>Drop a mesh on the window to open it</source>
        <translation>把网格文件拖到窗口上即可打开</translation>
    </message>
    <message>
        <source>Untitled</source>
        <translation>未命名</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Interface Scale</source>
        <translation>界面缩放</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Writing</source>
        <translation>正在写入</translation>
    </message>
    <message>
        <source>Rendering %1%</source>
        <translation>正在渲染 %1%</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Workspace</source>
        <translation>工作区</translation>
    </message>
    <message>
        <source>Workspace %1</source>
        <translation>工作区 %1</translation>
    </message>
    <message>
        <source>Next Workspace</source>
        <translation>下一个工作区</translation>
    </message>
    <message>
        <source>Previous Workspace</source>
        <translation>上一个工作区</translation>
    </message>
    <message>
        <source>Rename Workspace</source>
        <translation>重命名工作区</translation>
    </message>
    <message>
        <source>Delete Workspace</source>
        <translation>删除工作区</translation>
    </message>
    <message>
        <source>Path</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>Rays by cost</source>
        <translation>按代价排列的光线</translation>
    </message>
    <message>
        <source>Ray</source>
        <translation>光线</translation>
    </message>
    <message>
        <source>Hit</source>
        <translation>命中</translation>
    </message>
    <message>
        <source>The triangle that the ray hits.</source>
        <translation>光线命中的三角形。</translation>
    </message>
    <message>
        <source>Tests per ray</source>
        <translation>每条光线的求交次数</translation>
    </message>
    <message>
        <source>%1, node %2</source>
        <translation>%1，节点 %2</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>参数扫描</translation>
    </message>
    <message>
        <source>The tree whose settings are varied.</source>
        <translation>被改变设置的树。</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最优</translation>
    </message>
    <message>
        <source>Timings are medians of %1 runs on %2.</source>
        <translation>计时为在 %2 上运行 %1 次的中位数。</translation>
    </message>
    <message>
        <source>The SAH cost is %1, above the limit of %2.</source>
        <translation>SAH 代价为 %1，高于上限 %2。</translation>
    </message>
    <message>
        <source>Node %1: %2 references
%3: %4%</source>
        <translation>节点 %1：%2 个引用
%3：%4%</translation>
    </message>
    <message>
        <source>triangle %1</source>
        <translation>三角形 %1</translation>
    </message>
    <message>
        <source>Node %1 cannot be reached from the root.</source>
        <translation>从根无法到达节点 %1。</translation>
    </message>
    <message>
        <source>Node %1 has a child %2 that is not in the file.</source>
        <translation>节点 %1 的子节点 %2 不在文件中。</translation>
    </message>
    <message>
        <source>Node %1 has a child %2 that already has a parent.</source>
        <translation>节点 %1 的子节点 %2 已有父节点。</translation>
    </message>
    <message>
        <source>White</source>
        <translation>白色</translation>
    </message>
    <message>
        <source>Transparent</source>
        <translation>透明</translation>
    </message>
    <message>
        <source>Sequence</source>
        <translation>序列</translation>
    </message>
    <message>
        <source>Turntable</source>
        <translation>转台</translation>
    </message>
    <message>
        <source>Level by level</source>
        <translation>逐层</translation>
    </message>
    <message>
        <source>Frames</source>
        <translation>帧数</translation>
    </message>
    <message>
        <source>%1, edited</source>
        <translation>%1，已编辑</translation>
    </message>
    <message>
        <source>SAH cost from %1 to %2</source>
        <translation>SAH 代价从 %1 变为 %2</translation>
    </message>
    <message>
        <source>Edit Split</source>
        <translation>编辑划分</translation>
    </message>
    <message>
        <source>Axis</source>
        <translation>轴</translation>
    </message>
    <message>
        <source>Fingerprint</source>
        <translation>指纹</translation>
    </message>
    <message>
        <source>Icicle</source>
        <translation>冰柱图</translation>
    </message>
    <message>
        <source>Reference</source>
        <translation>参照</translation>
    </message>
    <message>
        <source>Layout</source>
        <translation>排版</translation>
    </message>
    <message>
        <source>Two columns, 175 mm</source>
        <translation>双栏，175 毫米</translation>
    </message>
    <message>
        <source>One column, 85 mm</source>
        <translation>单栏，85 毫米</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>Width in mm</source>
        <translation>宽度（毫米）</translation>
    </message>
    <message>
        <source>Height in mm</source>
        <translation>高度（毫米）</translation>
    </message>
    <message>
        <source>In points.</source>
        <translation>以磅计。</translation>
    </message>
    <message>
        <source>Panel captions</source>
        <translation>面板图注</translation>
    </message>
    <message>
        <source>Caption</source>
        <translation>图注</translation>
    </message>
    <message>
        <source>Contact sheet to level</source>
        <translation>逐层总览至层级</translation>
    </message>
    <message>
        <source>Inset</source>
        <translation>局部放大</translation>
    </message>
    <message>
        <source>Magnification</source>
        <translation>放大倍数</translation>
    </message>
    <message>
        <source>en</source>
        <comment>the code of this language</comment>
        <translation>zh_CN</translation>
    </message>
    <message>
        <source>%1 rays</source>
        <translation>%1 条光线</translation>
    </message>
    <message>
        <source>Ray File</source>
        <translation>光线文件</translation>
    </message>
    <message>
        <source>A table with the columns ox, oy, oz, dx, dy and dz.</source>
        <translation>含 ox、oy、oz、dx、dy、dz 各列的表格。</translation>
    </message>
    <message>
        <source>Ray Set</source>
        <translation>光线集</translation>
    </message>
    <message>
        <source>Random rays</source>
        <translation>随机光线</translation>
    </message>
    <message>
        <source>Save Rays</source>
        <translation>保存光线</translation>
    </message>
    <message>
        <source>By leaf</source>
        <translation>按叶节点</translation>
    </message>
    <message>
        <source>By ancestor</source>
        <translation>按祖先</translation>
    </message>
    <message>
        <source>By duplication</source>
        <translation>按重复率</translation>
    </message>
    <message>
        <source>Isolate</source>
        <translation>单独显示</translation>
    </message>
    <message>
        <source>No plane</source>
        <translation>无平面</translation>
    </message>
    <message>
        <source>Origin</source>
        <translation>起点</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>方向</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>The node and the ray that are being inspected. Viewports show it, and clicks in them change it.</source>
        <translation>正在检查的节点和光线。视口会显示它，在视口中点击会改变它。</translation>
    </message>
    <message>
        <source>Selection</source>
        <translation>选择</translation>
    </message>
    <message>
        <source>Repeats</source>
        <translation>重复次数</translation>
    </message>
    <message>
        <source>Tree File</source>
        <translation>树文件</translation>
    </message>
    <message>
        <source>The ray misses triangle %1.</source>
        <translation>光线未命中三角形 %1。</translation>
    </message>
    <message>
        <source>Done: the ray hits triangle %1 at t = %2.</source>
        <translation>完成：光线在 t = %2 处命中三角形 %1。</translation>
    </message>
    <message>
        <source>Select the node; double-click to frame it</source>
        <translation>选择节点；双击可对准它</translation>
    </message>
    <message>
        <source>Choose a tree</source>
        <translation>选择一棵树</translation>
    </message>
    <message>
        <source>Building…</source>
        <translation>正在构建…</translation>
    </message>
    <message>
        <source>Choose a tree above, or click a pixel in a viewport.</source>
        <translation>在上方选择一棵树，或点击视口中的一个像素。</translation>
    </message>
    <message>
        <source>Apply Split</source>
        <translation>应用划分</translation>
    </message>
    <message>
        <source>Split</source>
        <translation>划分</translation>
    </message>
    <message>
        <source>Next Step</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Previous Step</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>First Step</source>
        <translation>第一步</translation>
    </message>
    <message>
        <source>Last Step</source>
        <translation>最后一步</translation>
    </message>
    <message>
        <source>Play Steps</source>
        <translation>播放步骤</translation>
    </message>
    <message>
        <source>Step %1 of %2</source>
        <translation>第 %1 步，共 %2 步</translation>
    </message>
    <message>
        <source>Select a node by its number</source>
        <translation>按编号选择节点</translation>
    </message>
    <message>
        <source>%1:  nodes %2, triangles %3</source>
        <translation>%1：%2 个节点，%3 个三角形</translation>
    </message>
    <message>
        <source>Zoom to Node</source>
        <translation>缩放到节点</translation>
    </message>
    <message>
        <source>Parent</source>
        <translation>父节点</translation>
    </message>
    <message>
        <source>First Child</source>
        <translation>第一个子节点</translation>
    </message>
    <message>
        <source>Previous Sibling</source>
        <translation>上一个兄弟节点</translation>
    </message>
    <message>
        <source>Next Sibling</source>
        <translation>下一个兄弟节点</translation>
    </message>
    <message>
        <source>Frame in Viewport</source>
        <translation>在视口中对准</translation>
    </message>
    <message>
        <source>Save Subtree as Mesh…</source>
        <translation>把子树另存为网格…</translation>
    </message>
    <message>
        <source>Deselect</source>
        <translation>取消选择</translation>
    </message>
    <message>
        <source>%1, at level %2</source>
        <translation>%1，位于第 %2 层</translation>
    </message>
    <message>
        <source>Children</source>
        <translation>子节点</translation>
    </message>
    <message>
        <source>%1 references</source>
        <translation>%1 个引用</translation>
    </message>
    <message>
        <source>Parent, child and sibling</source>
        <translation>父、子与兄弟节点</translation>
    </message>
    <message>
        <source>Brute force has no nodes.</source>
        <translation>暴力求交没有节点。</translation>
    </message>
    <message>
        <source>Click a bar, a row or a pixel to select a node.</source>
        <translation>点击横条、列表行或像素以选择节点。</translation>
    </message>
    <message>
        <source>Tree Inspector</source>
        <translation>树检查器</translation>
    </message>
    <message>
        <source>Split Explorer</source>
        <translation>划分探查器</translation>
    </message>
    <message>
        <source>Ray Stepper</source>
        <translation>光线单步器</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>截取</translation>
    </message>
    <message>
        <source>Copy View to Clipboard</source>
        <translation>复制视图到剪贴板</translation>
    </message>
    <message>
        <source>Node Graph…</source>
        <translation>节点图…</translation>
    </message>
    <message>
        <source>Inspect</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Traced on %1.</source>
        <translation>在 %1 上追踪。</translation>
    </message>
    <message>
        <source>Candidates</source>
        <translation>候选划分</translation>
    </message>
    <message>
        <source>Range Query</source>
        <translation>范围查询</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>方法</translation>
    </message>
    <message>
        <source>Points found</source>
        <translation>找到的点</translation>
    </message>
    <message>
        <source>Points tested</source>
        <translation>测试的点</translation>
    </message>
    <message>
        <source>Linear scan</source>
        <translation>线性扫描</translation>
    </message>
    <message>
        <source>Point cloud</source>
        <translation>点云</translation>
    </message>
    <message>
        <source>Distance</source>
        <translation>距离</translation>
    </message>
    <message>
        <source>Lidar</source>
        <translation>激光雷达</translation>
    </message>
    <message>
        <source>Points</source>
        <translation>点数</translation>
    </message>
    <message>
        <source>Not split yet</source>
        <translation>尚未划分</translation>
    </message>
    <message>
        <source>Rebuild</source>
        <translation>重建</translation>
    </message>
    <message>
        <source>Rebuild every %1 frames</source>
        <translation>每 %1 帧重建</translation>
    </message>
    <message>
        <source>Update Costs</source>
        <translation>更新代价</translation>
    </message>
    <message>
        <source>Update time</source>
        <translation>更新时间</translation>
    </message>
    <message>
        <source>Nodes written</source>
        <translation>写入的节点</translation>
    </message>
    <message>
        <source>Bounding Volumes</source>
        <translation>包围体</translation>
    </message>
    <message>
        <source>Volume</source>
        <translation>包围体</translation>
    </message>
    <message>
        <source>Perimeter</source>
        <translation>周长</translation>
    </message>
    <message>
        <source>Circle</source>
        <translation>圆</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1%2</translation>
    </message>
    <message>
        <source>Tested</source>
        <translation>已测试</translation>
    </message>
    <message>
        <source>Found</source>
        <translation>已找到</translation>
    </message>
    <message>
        <source>%1, on %2</source>
        <translation>%1，运行于 %2</translation>
    </message>
    <message>
        <source>x slab</source>
        <translation>x 轴 Slab</translation>
    </message>
    <message>
        <source>y slab</source>
        <translation>y 轴 Slab</translation>
    </message>
    <message>
        <source>Slab Test</source>
        <translation>Slab 法</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>区间</translation>
    </message>
    <message>
        <source>Entry</source>
        <translation>进入</translation>
    </message>
    <message>
        <source>Exit</source>
        <translation>离开</translation>
    </message>
    <message>
        <source>Node %1</source>
        <translation>节点 %1</translation>
    </message>
    <message>
        <source>Step %1 of the lesson: %2</source>
        <translation>课程第 %1 步：%2</translation>
    </message>
    <message>
        <source>Deliberate Bugs</source>
        <translation>故意的错误</translation>
    </message>
    <message>
        <source>Unguarded division</source>
        <translation>未加防护的除法</translation>
    </message>
    <message>
        <source>One-sided straddlers (KD)</source>
        <translation>跨界三角形只留一侧（KD）</translation>
    </message>
    <message>
        <source>Drawing</source>
        <translation>绘图</translation>
    </message>
    <message>
        <source>Tree Diagram</source>
        <translation>树连线图</translation>
    </message>
    <message>
        <source>Corner</source>
        <translation>角点</translation>
    </message>
    <message>
        <source>Opposite corner</source>
        <translation>对角点</translation>
    </message>
    <message>
        <source>Radius</source>
        <translation>半径</translation>
    </message>
    <message>
        <source>Heat Summary</source>
        <translation>热力汇总</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>Beams</source>
        <translation>激光束</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>%1 frames</source>
        <translation>%1 帧</translation>
    </message>
    <message>
        <source>Animate</source>
        <translation>动画</translation>
    </message>
    <message>
        <source>Motion</source>
        <translation>运动</translation>
    </message>
    <message>
        <source>Wave</source>
        <translation>波浪</translation>
    </message>
    <message>
        <source>Explosion</source>
        <translation>爆炸</translation>
    </message>
    <message>
        <source>The object that moves. Automatic is the last one.</source>
        <translation>移动的对象。“自动”表示最后一个。</translation>
    </message>
    <message>
        <source>The last frame of the timeline.</source>
        <translation>时间线的最后一帧。</translation>
    </message>
    <message>
        <source>Update</source>
        <translation>更新</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Build Playback</source>
        <translation>构建回放</translation>
    </message>
    <message>
        <source>Splits</source>
        <translation>划分次数</translation>
    </message>
    <message>
        <source>Ray totals</source>
        <translation>光线合计</translation>
    </message>
    <message>
        <source>Teaching</source>
        <translation>教学</translation>
    </message>
    <message>
        <source>%1, with bugs</source>
        <translation>%1，带错误</translation>
    </message>
    <message>
        <source>Lesson</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Reset This Step</source>
        <translation>重置此步</translation>
    </message>
    <message>
        <source>All Lessons</source>
        <translation>全部课程</translation>
    </message>
    <message>
        <source>Open Lesson</source>
        <translation>打开课程</translation>
    </message>
    <message>
        <source>Presentation Mode</source>
        <translation>演示模式</translation>
    </message>
    <message>
        <source>Present</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Click here and type a number</source>
        <translation>点击这里，输入一个数</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Try it</source>
        <translation>试一试</translation>
    </message>
    <message>
        <source>Previous</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Show answer</source>
        <translation>显示答案</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Frame %1</source>
        <translation>第 %1 帧</translation>
    </message>
    <message>
        <source>Split %1</source>
        <translation>第 %1 次划分</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>Learn</source>
        <translation>学习</translation>
    </message>
    <message>
        <source>Frame</source>
        <comment>of a motion</comment>
        <translation>帧</translation>
    </message>
    <message>
        <source>%1 Choose another path, or allow it with --overwrite.</source>
        <translation>%1 请另选路径，或用 --overwrite 允许写入。</translation>
    </message>
    <message>
        <source>its triangle count is %1, expected %2</source>
        <translation>它有 %1 个三角形，应为 %2 个</translation>
    </message>
    <message>
        <source>it extends %1 outside the bounds of the input mesh</source>
        <translation>它超出输入网格的包围盒 %1</translation>
    </message>
    <message>
        <source>it has no vertex at %1</source>
        <translation>它在 %1 处没有顶点</translation>
    </message>
    <message>
        <source>its area is %1, expected %2</source>
        <translation>它的面积是 %1，应为 %2</translation>
    </message>
    <message>
        <source>%1, min</source>
        <translation>%1，最小值</translation>
    </message>
    <message>
        <source>%1, max</source>
        <translation>%1，最大值</translation>
    </message>
    <message>
        <source>the EPO is estimated from %1% of the triangles.</source>
        <translation>EPO 是根据 %1% 的三角形估计的。</translation>
    </message>
    <message>
        <source>Node %1 extends %2 outside its parent, node %3.</source>
        <translation>节点 %1 超出其父节点 %3 达 %2。</translation>
    </message>
    <message>
        <source>Triangle %1 extends %2 outside its leaf, node %3.</source>
        <translation>三角形 %1 超出其所在的叶节点 %3 达 %2。</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Whether the tree passed every check, failed one, or could not be read.</source>
        <translation>这棵树是通过了全部检查、未通过某项检查，还是无法读取。</translation>
    </message>
    <message>
        <source>Children outside their parent</source>
        <translation>超出父节点的子节点</translation>
    </message>
    <message>
        <source>Uncovered triangles</source>
        <translation>未被覆盖的三角形</translation>
    </message>
    <message>
        <source>Triangles that the union of their leaves does not cover.</source>
        <translation>所在各叶节点的并集未能覆盖的三角形。</translation>
    </message>
    <message>
        <source>Missing triangles</source>
        <translation>缺失的三角形</translation>
    </message>
    <message>
        <source>Unknown triangles</source>
        <translation>未知的三角形</translation>
    </message>
    <message>
        <source>Triangle indices that are out of range.</source>
        <translation>越界的三角形索引。</translation>
    </message>
    <message>
        <source>Invalid links</source>
        <translation>无效的链接</translation>
    </message>
    <message>
        <source>Child indices that are out of range, close a cycle, or give a node a second parent.</source>
        <translation>越界、构成环或使某节点有第二个父节点的子节点索引。</translation>
    </message>
    <message>
        <source>Unreachable nodes</source>
        <translation>不可达的节点</translation>
    </message>
    <message>
        <source>Mesh mismatches</source>
        <translation>网格不一致</translation>
    </message>
    <message>
        <source>1 if the tree file embeds a mesh that differs from the input mesh.</source>
        <translation>若树文件内嵌的网格与输入网格不同，则为 1。</translation>
    </message>
    <message>
        <source>Further validation errors: %1.</source>
        <translation>其余验证错误：%1 个。</translation>
    </message>
    <message>
        <source>pass</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>fail</source>
        <translation>未通过</translation>
    </message>
    <message>
        <source>unreadable</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>The OpenGL context on %1 was lost, so its results were discarded. Restart Raygrove to use the GPU again.</source>
        <translation>%1 上的 OpenGL 上下文已丢失，其结果已被丢弃。请重启 Raygrove 后再使用 GPU。</translation>
    </message>
    <message>
        <source>its directory does not exist</source>
        <translation>其目录不存在</translation>
    </message>
    <message>
        <source>it is not a regular file</source>
        <translation>它不是普通文件</translation>
    </message>
    <message>
        <source>it is read-only</source>
        <translation>它是只读的</translation>
    </message>
    <message>
        <source>%1 is outside the graph&apos;s directory, and would be replaced.</source>
        <translation>%1 位于节点图的目录之外，并且会被替换。</translation>
    </message>
    <message>
        <source>%1 is outside the graph&apos;s directory.</source>
        <translation>%1 位于节点图的目录之外。</translation>
    </message>
    <message>
        <source>%1 with %2</source>
        <translation>%1，指令集 %2</translation>
    </message>
    <message>
        <source>Embed the graph</source>
        <translation>内嵌节点图</translation>
    </message>
    <message>
        <source>&quot;%1&quot; was modified after it was built, and a sweep would discard that. Link the Sweep to the node that built it.</source>
        <translation>“%1”在构建后被修改过，参数扫描会丢弃这些修改。请把参数扫描连到构建它的节点上。</translation>
    </message>
    <message>
        <source>Tolerance</source>
        <translation>容差</translation>
    </message>
    <message>
        <source>%1 was not written.</source>
        <translation>未写入 %1。</translation>
    </message>
    <message>
        <source>Out of date: %1</source>
        <translation>已过期：%1</translation>
    </message>
    <message>
        <source>%1 has changed on disk since this window read it. Save your version under another name, or replace the file and keep the version on disk as %2.</source>
        <translation>自本窗口读取以来，%1 已在磁盘上被修改。可以把你的版本另存为其他名称，或者替换该文件并把磁盘上的版本保留为 %2。</translation>
    </message>
    <message>
        <source>Replace and Keep a Copy</source>
        <translation>替换并保留副本</translation>
    </message>
    <message>
        <source>Saved %1. The version that was on disk is %2.</source>
        <translation>已保存 %1。原先磁盘上的版本保留为 %2。</translation>
    </message>
    <message>
        <source>Reloaded %1, which changed on disk.</source>
        <translation>%1 已在磁盘上被修改，现已重新加载。</translation>
    </message>
    <message>
        <source>Bounds min</source>
        <translation>包围盒最小点</translation>
    </message>
    <message>
        <source>Bounds max</source>
        <translation>包围盒最大点</translation>
    </message>
    <message>
        <source>Unknown node type &quot;%1&quot;; run raygrove nodes to list the types.</source>
        <translation>未知的节点类型“%1”；运行 raygrove nodes 可列出所有类型。</translation>
    </message>
    <message>
        <source>--boxes: the first level (%1) must not exceed the last level (%2).</source>
        <translation>--boxes：起始层（%1）不能大于结束层（%2）。</translation>
    </message>
    <message>
        <source>--position and --target must be specified together, and --fov requires both.</source>
        <translation>--position 和 --target 须同时指定，--fov 也依赖这两项。</translation>
    </message>
    <message>
        <source>--difference requires two trees and a heatmap counter as --view (tree count %1, --view &quot;%2&quot;).</source>
        <translation>--difference 要求两棵树，且 --view 为热力图计数器（当前树的数量为 %1，--view 为“%2”）。</translation>
    </message>
    <message>
        <source>%1: expected NODE.KEY=VALUE.</source>
        <translation>%1：应为 NODE.KEY=VALUE。</translation>
    </message>
    <message>
        <source>%1: node &quot;%2&quot; is unknown or ambiguous; expected one of: %3.</source>
        <translation>%1：节点“%2”不存在或不唯一；应为以下之一：%3。</translation>
    </message>
    <message>
        <source>--step: %1 is out of range; the graph&apos;s lesson step count is %2.</source>
        <translation>--step：%1 越界；节点图的课程步骤数为 %2。</translation>
    </message>
    <message>
        <source>No node in the graph has an output path. Specify one with -o.</source>
        <translation>节点图中没有节点设置了输出路径。请用 -o 指定。</translation>
    </message>
    <message>
        <source>--vary: got %1 parameters, expected at most two.</source>
        <translation>--vary：给出了 %1 个参数，最多只能有两个。</translation>
    </message>
    <message>
        <source>No display is available: DISPLAY, WAYLAND_DISPLAY and QT_QPA_PLATFORM are unset. See raygrove --help for the headless commands.</source>
        <translation>没有可用的显示环境：DISPLAY、WAYLAND_DISPLAY 和 QT_QPA_PLATFORM 均未设置。无需图形界面的命令见 raygrove --help。</translation>
    </message>
    <message>
        <source>--tree: got %1 trees, expected exactly 1.</source>
        <translation>--tree：给出了 %1 棵树，应恰为 1 棵。</translation>
    </message>
    <message>
        <source>Cannot write to standard output.</source>
        <translation>无法写入标准输出。</translation>
    </message>
    <message>
        <source>Spatial median</source>
        <translation>中点切分</translation>
    </message>
    <message>
        <source>BVH, spatial median</source>
        <translation>BVH，中点切分</translation>
    </message>
    <message>
        <source>Splits at the midpoint of the longest axis of the centroid bounds.</source>
        <translation>在质心包围盒最长轴的中点处划分。</translation>
    </message>
    <message>
        <source>Object median</source>
        <translation>中位切分</translation>
    </message>
    <message>
        <source>BVH, object median</source>
        <translation>BVH，中位切分</translation>
    </message>
    <message>
        <source>Splits at the median centroid on the longest axis, into equal triangle counts.</source>
        <translation>在最长轴上质心的中位数处划分，两侧三角形数量相等。</translation>
    </message>
    <message>
        <source>BVH, sweep SAH</source>
        <translation>BVH，全扫描 SAH</translation>
    </message>
    <message>
        <source>Evaluates the SAH for every split candidate on all three axes.</source>
        <translation>对三个轴上的每个候选划分计算 SAH 代价。</translation>
    </message>
    <message>
        <source>BVH, binned SAH</source>
        <translation>BVH，分桶 SAH</translation>
    </message>
    <message>
        <source>Evaluates the SAH at the boundaries of uniform bins.</source>
        <translation>在等宽桶的各个边界处计算 SAH 代价。</translation>
    </message>
    <message>
        <source>LBVH (Morton)</source>
        <translation>LBVH（Morton）</translation>
    </message>
    <message>
        <source>BVH, LBVH</source>
        <translation>BVH，LBVH</translation>
    </message>
    <message>
        <source>Sorts by Morton code and splits at the highest differing bit.</source>
        <translation>按 Morton 码排序，并在最高的不同二进制位处划分。</translation>
    </message>
    <message>
        <source>BVH, PLOC</source>
        <translation>BVH，PLOC</translation>
    </message>
    <message>
        <source>Merges mutual nearest-neighbor clusters bottom-up.</source>
        <translation>自底向上合并互为最近邻的簇。</translation>
    </message>
    <message>
        <source>SBVH</source>
        <translation>SBVH（空间分裂）</translation>
    </message>
    <message>
        <source>BVH, SBVH</source>
        <translation>BVH，SBVH</translation>
    </message>
    <message>
        <source>Binned SAH with spatial splits, which clip straddling triangles.</source>
        <translation>带空间分裂的分桶 SAH，会裁剪跨越划分平面的三角形。</translation>
    </message>
    <message>
        <source>Round-robin axes</source>
        <translation>轮换坐标轴</translation>
    </message>
    <message>
        <source>KD-tree, round-robin axes</source>
        <translation>KD 树，轮换坐标轴</translation>
    </message>
    <message>
        <source>Splits each cell at its midpoint, cycling through x, y and z.</source>
        <translation>依次沿 x、y、z 轴在单元的中点处切分。</translation>
    </message>
    <message>
        <source>KD-tree, spatial median</source>
        <translation>KD 树，中点切分</translation>
    </message>
    <message>
        <source>Splits each cell at the midpoint of its longest axis.</source>
        <translation>在单元最长轴的中点处切分。</translation>
    </message>
    <message>
        <source>KD-tree, binned SAH</source>
        <translation>KD 树，分桶 SAH</translation>
    </message>
    <message>
        <source>KD-tree, exact SAH</source>
        <translation>KD 树，精确 SAH</translation>
    </message>
    <message>
        <source>Evaluates the SAH at the bounds of every clipped triangle (perfect splits).</source>
        <translation>在每个裁剪后三角形的包围盒边界处计算 SAH 代价（完美切分）。</translation>
    </message>
    <message>
        <source>Diagnostic</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>The source of excess cost.</source>
        <translation>额外代价的来源。</translation>
    </message>
    <message>
        <source>Fraction</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>The affected node, or the one with the highest cost if there are several.</source>
        <translation>受影响的节点；若有多个，则为代价最高的一个。</translation>
    </message>
    <message>
        <source>The child index at each level, starting at the root.</source>
        <translation>从根节点开始，每一层的子节点索引。</translation>
    </message>
    <message>
        <source>Diagnostics</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>Fraction of the tree&apos;s SAH cost. Several diagnostics may include the same cost.</source>
        <translation>占该树 SAH 代价的比例。多条诊断可能包含同一部分代价。</translation>
    </message>
    <message>
        <source>Fix the builder that exported the tree.</source>
        <translation>请修正导出这棵树的构建程序。</translation>
    </message>
    <message>
        <source>The 0-based index in the ray set.</source>
        <translation>在光线集合中的索引，从 0 开始。</translation>
    </message>
    <message>
        <source>The index of the hit triangle.</source>
        <translation>命中三角形的索引。</translation>
    </message>
    <message>
        <source>The %1 of %2 rays with the highest traversal cost.</source>
        <translation>%2 条光线中遍历代价最高的 %1 条。</translation>
    </message>
    <message>
        <source>The tree type, its builder, and its non-default settings.</source>
        <translation>树的类型、构建算法及非默认设置。</translation>
    </message>
    <message>
        <source>Interior nodes and leaves.</source>
        <translation>内部节点与叶节点。</translation>
    </message>
    <message>
        <source>Nodes that reference triangles instead of children; KD-tree leaves may be empty.</source>
        <translation>引用三角形而非子节点的节点；KD 树的叶节点可以为空。</translation>
    </message>
    <message>
        <source>Triangle references in all leaves, including duplicates.</source>
        <translation>所有叶节点中的三角形引用数，含重复引用。</translation>
    </message>
    <message>
        <source>Expected interior node visits and triangle tests for a random line, without early termination.</source>
        <translation>不提前终止时，一条随机直线的内部节点访问与三角形求交的期望次数。</translation>
    </message>
    <message>
        <source>Child overlap area divided by the node&apos;s surface area, averaged over interior nodes.</source>
        <translation>子节点重叠面积与本节点表面积之比，对内部节点取平均。</translation>
    </message>
    <message>
        <source>End-point overlap: the expected cost of the nodes that contain a surface point but do not reference its triangle.</source>
        <translation>端点重叠：包含某表面点却不引用其所在三角形的节点的期望代价。</translation>
    </message>
    <message>
        <source>The maximum node depth; the root has depth 0.</source>
        <translation>节点的最大深度；根节点深度为 0。</translation>
    </message>
    <message>
        <source>Mean number of references per triangle.</source>
        <translation>平均每个三角形的引用数。</translation>
    </message>
    <message>
        <source>The fraction of the root&apos;s volume outside all non-empty leaves.</source>
        <translation>根节点体积中位于所有非空叶节点之外的占比。</translation>
    </message>
    <message>
        <source>Size of the nodes and references, excluding the mesh and the wide BVH.</source>
        <translation>节点和引用占用的内存，不含网格和宽 BVH。</translation>
    </message>
    <message>
        <source>Wall-clock time of the build and the wide BVH collapse, using all threads.</source>
        <translation>使用全部线程完成构建及合并为宽 BVH 的实际耗时。</translation>
    </message>
    <message>
        <source>AABB, plane and triangle intersection tests per ray.</source>
        <translation>每条光线与 AABB、平面和三角形的求交次数。</translation>
    </message>
    <message>
        <source>Intersection tests per ray, weighted 1 for an AABB, 0.3 for a plane and 1.5 for a triangle.</source>
        <translation>每条光线的加权求交次数，权重为 AABB 1、平面 0.3、三角形 1.5。</translation>
    </message>
    <message>
        <source>Speedup</source>
        <translation>加速比</translation>
    </message>
    <message>
        <source>Brute-force tests per ray divided by this tree&apos;s AABB, plane and triangle tests per ray.</source>
        <translation>暴力求交的每光线求交次数，除以此树每光线与 AABB、平面和三角形的求交次数。</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>吞吐量</translation>
    </message>
    <message>
        <source>Wide BVH throughput</source>
        <translation>宽 BVH 吞吐量</translation>
    </message>
    <message>
        <source>Throughput of the same rays in the wide BVH used for rendering. Collapsing removes most differences between trees.</source>
        <translation>同一组光线在渲染所用的宽 BVH 中的吞吐量。合并会消除各棵树之间的大部分差异。</translation>
    </message>
    <message>
        <source>The --tree argument that builds this tree. Empty for a modified tree.</source>
        <translation>构建这棵树所用的 --tree 参数。修改过的树此项为空。</translation>
    </message>
    <message>
        <source>Node depth; the root has depth 0.</source>
        <translation>节点深度；根节点深度为 0。</translation>
    </message>
    <message>
        <source>By termination criterion</source>
        <translation>按终止条件</translation>
    </message>
    <message>
        <source>Termination criterion</source>
        <translation>终止条件</translation>
    </message>
    <message>
        <source>The criterion that terminated the recursion at these leaves.</source>
        <translation>使递归在这些叶节点终止的条件。</translation>
    </message>
    <message>
        <source>Leaf size threshold</source>
        <translation>叶节点大小阈值</translation>
    </message>
    <message>
        <source>SAH termination</source>
        <translation>SAH 终止</translation>
    </message>
    <message>
        <source>Max depth</source>
        <translation>最大深度</translation>
    </message>
    <message>
        <source>No valid split</source>
        <translation>无有效划分</translation>
    </message>
    <message>
        <source>Imported</source>
        <translation>从文件导入</translation>
    </message>
    <message>
        <source>Over all repetitions.</source>
        <translation>在所有重复测量中统计。</translation>
    </message>
    <message>
        <source>The mesh on which the tree is built.</source>
        <translation>构建这棵树所用的网格。</translation>
    </message>
    <message>
        <source>Marks each tree&apos;s best configuration for the objective.</source>
        <translation>标出每棵树在优化目标下的最优配置。</translation>
    </message>
    <message>
        <source>%1 leaves were terminated at the max depth.</source>
        <translation>%1 个叶节点因达到最大深度而终止。</translation>
    </message>
    <message>
        <source>%1 leaves were terminated at the duplication limit.</source>
        <translation>%1 个叶节点因达到重复引用上限而终止。</translation>
    </message>
    <message>
        <source>The tree and its update strategy.</source>
        <translation>树及其更新策略。</translation>
    </message>
    <message>
        <source>Frame 0 is the rest pose.</source>
        <translation>第 0 帧为静止姿态。</translation>
    </message>
    <message>
        <source>Refit or rebuild time, excluding the wide BVH collapse.</source>
        <translation>Refit 或重建的耗时，不含合并为宽 BVH。</translation>
    </message>
    <message>
        <source>Nodes refitted or rebuilt by the update.</source>
        <translation>更新时 Refit 或重建的节点。</translation>
    </message>
    <message>
        <source>AABB, plane and triangle intersection tests per random ray.</source>
        <translation>每条随机光线与 AABB、平面和三角形的求交次数。</translation>
    </message>
    <message>
        <source>Self-intersection: a ray spawned from triangle %1 hits the same triangle.</source>
        <translation>自相交：从三角形 %1 发出的光线命中了同一三角形。</translation>
    </message>
    <message>
        <source>Whether every node is contained in its parent and every triangle is covered by its leaves.</source>
        <translation>是否每个节点都包含于其父节点，且每个三角形都被其叶节点覆盖。</translation>
    </message>
    <message>
        <source>Random rays, and rays that target vertices, edges and faces.</source>
        <translation>随机光线，以及指向顶点、边和面的光线。</translation>
    </message>
    <message>
        <source>Hit mismatches</source>
        <translation>命中不一致数</translation>
    </message>
    <message>
        <source>Rays whose hit differs from the brute-force reference.</source>
        <translation>命中结果与暴力求交参考结果不一致的光线。</translation>
    </message>
    <message>
        <source>Max bounds error</source>
        <translation>最大包围误差</translation>
    </message>
    <message>
        <source>The maximum distance by which a child or a triangle extends outside its AABB, in mesh units. Includes rounding error within the tolerance.</source>
        <translation>子节点或三角形超出所属 AABB 的最大距离，以网格单位计。包含容差范围内的舍入误差。</translation>
    </message>
    <message>
        <source>Nodes whose AABB is not contained in their parent&apos;s AABB.</source>
        <translation>AABB 未包含于父节点 AABB 的节点。</translation>
    </message>
    <message>
        <source>Triangles that no leaf references.</source>
        <translation>没有任何叶节点引用的三角形。</translation>
    </message>
    <message>
        <source>Nodes that reference a missing triangle and are unreachable from the root.</source>
        <translation>引用了缺失的三角形，且从根节点不可达的节点。</translation>
    </message>
    <message>
        <source>Valid</source>
        <translation>有效</translation>
    </message>
    <message>
        <source>Invalid</source>
        <translation>无效</translation>
    </message>
    <message>
        <source>The axis normal to the split plane.</source>
        <translation>划分平面所垂直的轴。</translation>
    </message>
    <message>
        <source>In the coordinate system of the mesh file.</source>
        <translation>使用网格文件的坐标系。</translation>
    </message>
    <message>
        <source>Selected</source>
        <translation>已选择</translation>
    </message>
    <message>
        <source>Marks the split that the builder selected.</source>
        <translation>标出构建算法所选的划分。</translation>
    </message>
    <message>
        <source>The split plane %1 = %2 does not partition node %3.</source>
        <translation>划分平面 %1 = %2 无法划分节点 %3。</translation>
    </message>
    <message>
        <source>The tree must be built on the input mesh of the Animate node.</source>
        <translation>树必须在“动画”节点的输入网格上构建。</translation>
    </message>
    <message>
        <source>Update strategy &quot;%1&quot; requires a BVH. A KD-tree must be rebuilt, because a triangle that crosses a split plane overlaps different cells.</source>
        <translation>更新策略“%1”要求使用 BVH。KD 树必须重建，因为越过划分平面的三角形会落入其他单元。</translation>
    </message>
    <message>
        <source>Update strategy &quot;%1&quot; requires a builder, but an imported tree has none.</source>
        <translation>更新策略“%1”需要构建算法，但导入的树没有构建算法。</translation>
    </message>
    <message>
        <source>No update</source>
        <translation>不更新</translation>
    </message>
    <message>
        <source>Full refit</source>
        <translation>全量 Refit</translation>
    </message>
    <message>
        <source>Partial refit</source>
        <translation>局部 Refit</translation>
    </message>
    <message>
        <source>%1 rows with values ≤ 0 omitted</source>
        <translation>已省略 %1 个值 ≤ 0 的行</translation>
    </message>
    <message>
        <source>Column &quot;%1&quot; is not numeric; this plot axis requires numeric values.</source>
        <translation>“%1”列不是数值列；此图表坐标轴需要数值。</translation>
    </message>
    <message>
        <source>Bin [%1, %2): %3 rows</source>
        <translation>区间 [%1, %2)：%3 行</translation>
    </message>
    <message>
        <source>A grid plot requires a third column for the color values.</source>
        <translation>网格图需要第三列作为颜色值。</translation>
    </message>
    <message>
        <source>SAH cost fraction</source>
        <translation>SAH 代价占比</translation>
    </message>
    <message>
        <source>Ray visit fraction</source>
        <translation>光线访问占比</translation>
    </message>
    <message>
        <source>Parameter &quot;triangles&quot; has %1 triangles; expected 1 to %2.</source>
        <translation>参数“triangles”含 %1 个三角形；应为 1 到 %2 个。</translation>
    </message>
    <message>
        <source>Triangle %1 is &quot;%2&quot;; expected six space-separated numbers in [-1e6, 1e6] (x and y per vertex).</source>
        <translation>三角形 %1 为“%2”；应为六个以空格分隔、位于 [-1e6, 1e6] 内的数（每个顶点的 x 和 y）。</translation>
    </message>
    <message>
        <source>Nodes visited: %1. Triangle tests: %2.</source>
        <translation>访问节点：%1 个。三角形求交：%2 次。</translation>
    </message>
    <message>
        <source>The mesh of %1 is not planar: expected a 2D mesh (a Drawing or the 2D sample scene).</source>
        <translation>%1 的网格不是平面网格：应为二维网格（“绘图”节点或二维示例场景）。</translation>
    </message>
    <message>
        <source>Node %1. Split candidates: %2. A shorter bar means a lower cost.</source>
        <translation>节点 %1。候选划分：%2 个。条形越短，代价越低。</translation>
    </message>
    <message>
        <source>Drag a triangle or vertex. Ctrl+click adds or removes a triangle; click casts a ray.</source>
        <translation>拖动三角形或顶点。Ctrl+单击可添加或删除三角形，单击可发射光线。</translation>
    </message>
    <message>
        <source>Culled</source>
        <translation>已剔除</translation>
    </message>
    <message>
        <source>Overlap, t ≥ 0</source>
        <translation>交集，t ≥ 0</translation>
    </message>
    <message>
        <source>The slab, or intersection of slabs, that bounds the t interval.</source>
        <translation>限定该 t 区间的 Slab 或 Slab 的交集。</translation>
    </message>
    <message>
        <source>Ray parameter t, in units of the direction&apos;s length.</source>
        <translation>光线参数 t，以方向向量的长度为单位。</translation>
    </message>
    <message>
        <source>Hit: t_enter = %1 ≤ t_exit = %2.</source>
        <translation>命中：t_enter = %1 ≤ t_exit = %2。</translation>
    </message>
    <message>
        <source>Miss: t_enter = %1 &gt; t_exit = %2.</source>
        <translation>未命中：t_enter = %1 &gt; t_exit = %2。</translation>
    </message>
    <message>
        <source>Table export requires a single table or plot panel (panel count: %1).</source>
        <translation>导出表格要求视图只含一个表格或图表面板（面板数：%1）。</translation>
    </message>
    <message>
        <source>Image size %1 × %2 exceeds the maximum of %3 pixels per side.</source>
        <translation>图像尺寸 %1 × %2 超过每边 %3 像素的上限。</translation>
    </message>
    <message>
        <source>the image has no embedded Raygrove graph</source>
        <translation>图像中未嵌入 Raygrove 节点图</translation>
    </message>
    <message>
        <source>Max stack depth</source>
        <translation>最大栈深</translation>
    </message>
    <message>
        <source>Warp divergence (%)</source>
        <translation>线程束分歧（%）</translation>
    </message>
    <message>
        <source>Primary rays</source>
        <translation>主光线</translation>
    </message>
    <message>
        <source>Secondary rays</source>
        <translation>次级光线</translation>
    </message>
    <message>
        <source>Tree depth is %1</source>
        <translation>树深度为 %1</translation>
    </message>
    <message>
        <source>No bounding boxes</source>
        <translation>没有包围盒</translation>
    </message>
    <message>
        <source>p95 %1   max %2</source>
        <translation>p95 %1   最大值 %2</translation>
    </message>
    <message>
        <source>%1: %2 mismatched pixels</source>
        <translation>%1：%2 个像素不一致</translation>
    </message>
    <message>
        <source>The bounding box refit did not complete on %1: a leaf size or the tree depth exceeds the shader loop iteration limit, or the OpenGL context was lost.</source>
        <translation>%1 上的包围盒 Refit 未完成：叶节点大小或树深度超出着色器的循环迭代上限，或 OpenGL 上下文已丢失。</translation>
    </message>
    <message>
        <source>%1 (software renderer)</source>
        <translation>%1（软件渲染器）</translation>
    </message>
    <message>
        <source>No GPU is available: %1</source>
        <translation>没有可用的 GPU：%1</translation>
    </message>
    <message>
        <source>EGL enumerated no devices. Check that a graphics driver is installed.</source>
        <translation>EGL 未枚举到任何设备。请检查是否已安装显卡驱动。</translation>
    </message>
    <message>
        <source>no device supports OpenGL 4.3, which compute shaders require.</source>
        <translation>没有设备支持计算着色器所需的 OpenGL 4.3。</translation>
    </message>
    <message>
        <source>Out of memory on %1 (GL_OUT_OF_MEMORY).</source>
        <translation>%1 显存不足（GL_OUT_OF_MEMORY）。</translation>
    </message>
    <message>
        <source>OpenGL error %1 on %2.</source>
        <translation>%2 上发生 OpenGL 错误 %1。</translation>
    </message>
    <message>
        <source>Shader compilation failed on %1: %2</source>
        <translation>着色器在 %1 上编译失败：%2</translation>
    </message>
    <message>
        <source>The requested buffer size of %1 MiB exceeds the maximum of %2 MiB on %3.</source>
        <translation>请求的缓冲区大小 %1 MiB 超过了 %3 的上限 %2 MiB。</translation>
    </message>
    <message>
        <source>Raygrove was built without EGL support.</source>
        <translation>Raygrove 构建时未启用 EGL 支持。</translation>
    </message>
    <message>
        <source>GPU traversal does not support &quot;%1&quot;: expected a BVH over a 3D mesh, with no injected faults.</source>
        <translation>GPU 遍历不支持“%1”：应为三维网格上未注入故障的 BVH。</translation>
    </message>
    <message>
        <source>The graph would have %1 nodes; the maximum is %2.</source>
        <translation>节点图将有 %1 个节点；上限为 %2。</translation>
    </message>
    <message>
        <source>%1 has no input named &quot;%2&quot;.</source>
        <translation>%1 没有名为“%2”的输入。</translation>
    </message>
    <message>
        <source>Input &quot;%1&quot; of %2 expects type %3, got %4.</source>
        <translation>%2 的输入“%1”应为%3类型，实际为%4。</translation>
    </message>
    <message>
        <source>The link would create a cycle: %1 would depend on itself.</source>
        <translation>该连线会形成环：%1 将依赖于自身。</translation>
    </message>
    <message>
        <source>The graph has no node with id &quot;%1&quot;.</source>
        <translation>节点图中没有 id 为“%1”的节点。</translation>
    </message>
    <message>
        <source>%1: field &quot;%2&quot; has JSON type %3; expected %4</source>
        <translation>%1：字段“%2”的 JSON 类型为 %3；应为 %4</translation>
    </message>
    <message>
        <source>%1: required field &quot;%2&quot; is missing or empty</source>
        <translation>%1：必需字段“%2”缺失或为空</translation>
    </message>
    <message>
        <source>not a Raygrove graph: expected &quot;format&quot;: &quot;raygrove-graph&quot;, a &quot;version&quot; of at least 1, and &quot;nodes&quot;</source>
        <translation>不是 Raygrove 节点图：应包含 &quot;format&quot;: &quot;raygrove-graph&quot;、不小于 1 的 &quot;version&quot; 以及 &quot;nodes&quot;</translation>
    </message>
    <message>
        <source>graph format version %1 requires a newer Raygrove; the maximum supported version is %2</source>
        <translation>节点图格式版本 %1 需要更新的 Raygrove；当前最高支持版本 %2</translation>
    </message>
    <message>
        <source>field &quot;%1&quot; has %2 entries; the maximum is %3</source>
        <translation>字段“%1”有 %2 项；上限为 %3</translation>
    </message>
    <message>
        <source>duplicate node id &quot;%1&quot;</source>
        <translation>节点 id“%1”重复</translation>
    </message>
    <message>
        <source>link %1 references unknown node id &quot;%2&quot;</source>
        <translation>连线 %1 引用了未知的节点 id“%2”</translation>
    </message>
    <message>
        <source>the links form a cycle</source>
        <translation>连线形成了环</translation>
    </message>
    <message>
        <source>Input &quot;%1&quot; expects type %2, got %3.</source>
        <translation>输入“%1”应为%2类型，实际为%3。</translation>
    </message>
    <message>
        <source>Input &quot;%1&quot; accepts only one link.</source>
        <translation>输入“%1”只接受一条连线。</translation>
    </message>
    <message>
        <source>Node type &quot;%1&quot; is unknown to this version of Raygrove. The node is preserved on save.</source>
        <translation>此版本的 Raygrove 不识别节点类型“%1”。保存时会保留该节点。</translation>
    </message>
    <message>
        <source>The link from &quot;%1&quot; to &quot;%2&quot; references a socket that does not exist.</source>
        <translation>从“%1”到“%2”的连线引用了不存在的接口。</translation>
    </message>
    <message>
        <source>Input &quot;%1&quot; is not connected.</source>
        <translation>输入“%1”未连接。</translation>
    </message>
    <message>
        <source>%1 has no parameters.</source>
        <translation>%1 没有参数。</translation>
    </message>
    <message>
        <source>%1 has no parameter &quot;%2&quot;. Valid parameters: %3.</source>
        <translation>%1 没有参数“%2”。有效参数：%3。</translation>
    </message>
    <message>
        <source>%1: invalid or duplicate parameter &quot;%2&quot;; expected key=value, with each key at most once.</source>
        <translation>%1：参数“%2”无效或重复；应为 key=value，且每个键至多出现一次。</translation>
    </message>
    <message>
        <source>an integer from %1 to %2</source>
        <translation>%1 到 %2 之间的整数</translation>
    </message>
    <message>
        <source>a list of strings</source>
        <translation>字符串列表</translation>
    </message>
    <message>
        <source>a string</source>
        <translation>字符串</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is ambiguous: the comma may be a decimal or a thousands separator. Write the number without a comma.</source>
        <translation>“%1”有歧义：逗号可能是小数点，也可能是千位分隔符。请勿使用逗号。</translation>
    </message>
    <message>
        <source>&quot;asset.version&quot; is &quot;%1&quot;, expected glTF version 2.x</source>
        <translation>“asset.version”为“%1”，应为 glTF 2.x 版</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a valid size: expected an integer from 0 to %2</source>
        <translation>“%1”不是有效的大小：应为 0 到 %2 的整数</translation>
    </message>
    <message>
        <source>the &quot;%1&quot; accessor has no buffer data</source>
        <translation>“%1”访问器没有缓冲区数据</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is referenced but not defined in the file</source>
        <translation>引用了“%1”，但文件中没有定义</translation>
    </message>
    <message>
        <source>the instance count exceeds the limit of %1</source>
        <translation>实例数超过上限 %1</translation>
    </message>
    <message>
        <source>unsupported mesh format &quot;%1&quot;; expected one of: %2</source>
        <translation>不支持网格格式“%1”；应为以下之一：%2</translation>
    </message>
    <message>
        <source>the decompressed size exceeds the limit of %1 MiB</source>
        <translation>解压后的大小超过上限 %1 MiB</translation>
    </message>
    <message>
        <source>the hierarchy has a cycle, or its nesting depth exceeds the limit of %1</source>
        <translation>层级结构中存在环，或嵌套深度超过上限 %1</translation>
    </message>
    <message>
        <source>%1 decompression failed: the data is corrupt or has an unsupported version</source>
        <translation>%1 解压失败：数据已损坏或版本不受支持</translation>
    </message>
    <message>
        <source>incomplete face: vertex count is only %1</source>
        <translation>面不完整：顶点数仅为 %1</translation>
    </message>
    <message>
        <source>the declared number of %2 (%1) is inconsistent with the file size</source>
        <translation>声明的 %1 个%2与文件大小不符</translation>
    </message>
    <message>
        <source>unexpected end of file; %2 declared: %1, complete: %3</source>
        <translation>文件意外结束：声明了 %1 个%2，完整的只有 %3 个</translation>
    </message>
    <message>
        <source>unexpected trailing data after the declared elements</source>
        <translation>声明的元素之后有多余数据</translation>
    </message>
    <message>
        <source>unexpected token &quot;%1&quot;; expected a 3D ASCII OFF header</source>
        <translation>意外的标记“%1”；应为三维 ASCII OFF 文件头</translation>
    </message>
    <message>
        <source>missing PLY magic number; expected &quot;ply&quot;</source>
        <translation>缺少 PLY 魔数；应为“ply”</translation>
    </message>
    <message>
        <source>unexpected end of file in the header</source>
        <translation>文件在文件头中意外结束</translation>
    </message>
    <message>
        <source>element &quot;vertex&quot; must have exactly one each of the properties x, y and z</source>
        <translation>元素“vertex”须恰有 x、y、z 属性各一个</translation>
    </message>
    <message>
        <source>element &quot;%1&quot; must have exactly one list property named vertex_indices</source>
        <translation>元素“%1”须恰有一个名为 vertex_indices 的列表属性</translation>
    </message>
    <message>
        <source>vertex position (%1, %2, %3) is not finite</source>
        <translation>顶点坐标（%1, %2, %3）不是有限值</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not an integer</source>
        <translation>“%1”不是整数</translation>
    </message>
    <message>
        <source>unexpected token &quot;%1&quot;</source>
        <translation>意外的标记“%1”</translation>
    </message>
    <message>
        <source>unexpected end of file; expected &quot;endsolid&quot;</source>
        <translation>文件意外结束；应有“endsolid”</translation>
    </message>
    <message>
        <source>duplicate object id &quot;%1&quot;</source>
        <translation>物体 id“%1”重复</translation>
    </message>
    <message>
        <source>the model part count exceeds the limit of %1</source>
        <translation>模型部件数超过上限 %1</translation>
    </message>
    <message>
        <source>XML parse error (%1)</source>
        <translation>XML 解析错误（%1）</translation>
    </message>
    <message>
        <source>invalid or truncated ZIP archive</source>
        <translation>ZIP 压缩包无效或被截断</translation>
    </message>
    <message>
        <source>entry &quot;%1&quot; is missing from the ZIP archive</source>
        <translation>ZIP 压缩包中缺少条目“%1”</translation>
    </message>
    <message>
        <source>duplicate column %1</source>
        <translation>%1 列重复</translation>
    </message>
    <message>
        <source>missing header row; expected the columns ox, oy, oz, dx, dy and dz</source>
        <translation>缺少表头行；应含 ox、oy、oz、dx、dy 和 dz 列</translation>
    </message>
    <message>
        <source>unterminated quoted field</source>
        <translation>带引号的字段未闭合</translation>
    </message>
    <message>
        <source>the ray origin is %1 units from the mesh, expected at most %2</source>
        <translation>光线起点距网格 %1 个单位，应不超过 %2</translation>
    </message>
    <message>
        <source>the ray direction has length %1 (L1 norm), expected 1e-18 to 1e18</source>
        <translation>光线方向的长度（L1 范数）为 %1，应在 1e-18 到 1e18 之间</translation>
    </message>
    <message>
        <source>tmin is %1, expected a non-negative value</source>
        <translation>tmin 为 %1，应为非负数</translation>
    </message>
    <message>
        <source>&quot;%1&quot; in column %2: the file mixes decimal points and commas; remove thousands separators</source>
        <translation>%2 列中的“%1”：文件混用了小数点和逗号；请去掉千位分隔符</translation>
    </message>
    <message>
        <source>unexpected end of file after a line continuation</source>
        <translation>文件在续行符之后意外结束</translation>
    </message>
    <message>
        <source>missing value; expected a number</source>
        <translation>缺少值；应为数字</translation>
    </message>
    <message>
        <source>JSON parse error (%1)</source>
        <translation>JSON 解析错误（%1）</translation>
    </message>
    <message>
        <source>not a Raygrove tree file: &quot;format&quot; is &quot;%1&quot;, expected &quot;raygrove-tree&quot;</source>
        <translation>不是 Raygrove 树文件：“format”为“%1”，应为“raygrove-tree”</translation>
    </message>
    <message>
        <source>field &quot;%1&quot; is missing or has an invalid type or value</source>
        <translation>字段“%1”缺失，或其类型或值无效</translation>
    </message>
    <message>
        <source>&quot;%1&quot; contains NaN or null, expected a number</source>
        <translation>“%1”含有 NaN 或 null，应为数字</translation>
    </message>
    <message>
        <source>&quot;children&quot; and &quot;triangles&quot; are both non-empty, expected at most one of them</source>
        <translation>“children”和“triangles”均非空，应至多有一个非空</translation>
    </message>
    <message>
        <source>Node %1 references its ancestor, node %2, which forms a cycle.</source>
        <translation>节点 %1 引用了其祖先节点 %2，形成了环。</translation>
    </message>
    <message>
        <source>Node %1 references triangle %2, which is out of range for the mesh.</source>
        <translation>节点 %1 引用的三角形 %2 超出了网格的索引范围。</translation>
    </message>
    <message>
        <source>The mesh in the tree file does not match %1: %2.</source>
        <translation>树文件中的网格与 %1 不一致：%2。</translation>
    </message>
    <message>
        <source>the tree file has no &quot;vertices&quot; field, so it requires an input mesh</source>
        <translation>树文件没有“vertices”字段，因此需要输入网格</translation>
    </message>
    <message>
        <source>unknown field &quot;%1&quot;; valid fields: %2</source>
        <translation>未知字段“%1”；有效字段：%2</translation>
    </message>
    <message>
        <source>field &quot;%1&quot; is missing or invalid; expected a non-empty string, or an object with a string per language</source>
        <translation>字段“%1”缺失或无效；应为非空字符串，或每种语言对应一个字符串的对象</translation>
    </message>
    <message>
        <source>The lesson references parameter &quot;%1&quot;, which does not exist in the graph.</source>
        <translation>课程引用的参数“%1”在节点图中不存在。</translation>
    </message>
    <message>
        <source>A lesson cannot set the file parameter &quot;%1&quot;. Use a separate node for each file.</source>
        <translation>课程不能设置文件参数“%1”。请为每个文件使用单独的节点。</translation>
    </message>
    <message>
        <source>The lesson has %1 steps; expected 1 to %2.</source>
        <translation>课程有 %1 个步骤；应为 1 到 %2 个。</translation>
    </message>
    <message>
        <source>Traversal cost (Ct)</source>
        <translation>遍历代价（Ct）</translation>
    </message>
    <message>
        <source>The SAH cost of traversing one node.</source>
        <translation>SAH 中遍历一个节点的代价。</translation>
    </message>
    <message>
        <source>Intersection cost (Ci)</source>
        <translation>求交代价（Ci）</translation>
    </message>
    <message>
        <source>The SAH cost of one ray-triangle intersection test.</source>
        <translation>SAH 中一次光线与三角形求交的代价。</translation>
    </message>
    <message>
        <source>The number of bins per axis.</source>
        <translation>每个轴上的桶数。</translation>
    </message>
    <message>
        <source>The fraction by which the SAH cost is reduced for a split with an empty child.</source>
        <translation>划分产生空子节点时，SAH 代价降低的比例。</translation>
    </message>
    <message>
        <source>Optimization passes that reinsert subtrees at the position with the min surface area increase.</source>
        <translation>把子树重新插入到表面积增量最小处的优化轮数。</translation>
    </message>
    <message>
        <source>Branching factor</source>
        <translation>分支因子</translation>
    </message>
    <message>
        <source>The max number of children per node: 4 for BVH4, 8 for BVH8.</source>
        <translation>每个节点的最大子节点数：BVH4 为 4，BVH8 为 8。</translation>
    </message>
    <message>
        <source>Builder</source>
        <translation>构建算法</translation>
    </message>
    <message>
        <source>The algorithm that builds the tree.</source>
        <translation>构建树所用的算法。</translation>
    </message>
    <message>
        <source>A bounding volume hierarchy: partitions the primitives, so AABBs may overlap.</source>
        <translation>层次包围体：划分的是图元，因此包围盒可能重叠。</translation>
    </message>
    <message>
        <source>Partitions space, so several cells may reference the same primitive.</source>
        <translation>划分的是空间，因此同一图元可能被多个单元引用。</translation>
    </message>
    <message>
        <source>Parameter &quot;node&quot;: path &quot;%1&quot; does not exist in %2 (depth %3). The input tree may have changed.</source>
        <translation>参数“node”：路径“%1”在 %2（深度 %3）中不存在。输入的树可能已改变。</translation>
    </message>
    <message>
        <source>The input tree has changed: the triangles of node &quot;%1&quot; do not match parameter &quot;fingerprint&quot;.</source>
        <translation>输入的树已改变：节点“%1”的三角形与参数“fingerprint”不匹配。</translation>
    </message>
    <message>
        <source>Splits one node at a specified plane, and rebuilds its subtree.</source>
        <translation>在指定平面处划分一个节点，并重建其子树。</translation>
    </message>
    <message>
        <source>A hash of the node&apos;s triangles when the split was chosen. Clear it to accept a changed tree.</source>
        <translation>选定划分时该节点三角形的哈希值。清空它即接受已改变的树。</translation>
    </message>
    <message>
        <source>Imports and validates a tree written by another program, and reloads it when the file changes.</source>
        <translation>导入并验证其他程序写出的树，文件变化时重新加载。</translation>
    </message>
    <message>
        <source>The max distance by which a child or triangle may extend outside its AABB, in mesh units. Automatic covers the rounding error of the file&apos;s decimal precision.</source>
        <translation>子节点或三角形允许超出包围盒的最大距离，以网格的单位计。“自动”按文件中数值的十进制精度容许舍入误差。</translation>
    </message>
    <message>
        <source>Updates a tree built for the rest pose to one frame of the animation.</source>
        <translation>把按静止姿态构建的树更新到动画的某一帧。</translation>
    </message>
    <message>
        <source>Update strategy</source>
        <translation>更新策略</translation>
    </message>
    <message>
        <source>How the tree is updated in each frame.</source>
        <translation>每一帧如何更新树。</translation>
    </message>
    <message>
        <source>Periodic rebuild</source>
        <translation>定期重建</translation>
    </message>
    <message>
        <source>Computed over the pixels whose rays intersect the mesh&apos;s AABB.</source>
        <translation>统计范围是光线与网格包围盒相交的像素。</translation>
    </message>
    <message>
        <source>The tree that the heatmap measures.</source>
        <translation>热力图所测量的树。</translation>
    </message>
    <message>
        <source>The traversal counter that the heatmap shows.</source>
        <translation>热力图显示的遍历计数。</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>Input &quot;views&quot; has a panel that is not a heatmap; expected only heatmaps.</source>
        <translation>输入“views”含有不是热力图的面板；应全部为热力图。</translation>
    </message>
    <message>
        <source>A table of heatmap statistics, computed at 160 × 160 pixels.</source>
        <translation>热力图的统计量表格，按 160 × 160 像素计算。</translation>
    </message>
    <message>
        <source>Scans a mesh into a point cloud, and shows the traversal cost of each ray.</source>
        <translation>把网格扫描成点云，并显示每条光线的遍历代价。</translation>
    </message>
    <message>
        <source>The number of vertical channels.</source>
        <translation>垂直方向的线数。</translation>
    </message>
    <message>
        <source>The number of azimuth steps per revolution.</source>
        <translation>每转一圈的方位角步数。</translation>
    </message>
    <message>
        <source>Max elevation</source>
        <translation>最大俯仰角</translation>
    </message>
    <message>
        <source>Half the vertical field of view, in degrees.</source>
        <translation>垂直视场角的一半（度）。</translation>
    </message>
    <message>
        <source>Centered</source>
        <translation>置于中心</translation>
    </message>
    <message>
        <source>Positions the sensor at the center of the mesh&apos;s AABB. You can also drag it.</source>
        <translation>把传感器放在网格包围盒的中心。也可以直接拖动。</translation>
    </message>
    <message>
        <source>Counts and highlights defects that degrade trees: slivers, oversized, duplicate and degenerate faces, and boundary and non-manifold edges.</source>
        <translation>统计并高亮会降低树质量的缺陷：狭长面、过大的面、重复面和退化面，以及边界边和非流形边。</translation>
    </message>
    <message>
        <source>Parameter &quot;%1&quot;: the table has no column &quot;%2&quot;.</source>
        <translation>参数“%1”：表格中没有“%2”列。</translation>
    </message>
    <message>
        <source>Color</source>
        <translation>颜色</translation>
    </message>
    <message>
        <source>The column that identifies the series or, in a grid, determines the cell colors.</source>
        <translation>用于区分数据系列的列；在格图中则决定单元格的颜色。</translation>
    </message>
    <message>
        <source>Uses a logarithmic scale for this axis.</source>
        <translation>此坐标轴使用对数刻度。</translation>
    </message>
    <message>
        <source>The max number of rays in the table, in descending order of traversal cost.</source>
        <translation>表格中的最大光线数，按遍历代价降序排列。</translation>
    </message>
    <message>
        <source>Traces rays from a file through a tree. Click a table row to step through that ray&apos;s traversal.</source>
        <translation>在树中追踪文件中的光线。点击表中一行即可单步查看该光线的遍历。</translation>
    </message>
    <message>
        <source>Generates random, primary, shadow or secondary rays, and traces them through a tree.</source>
        <translation>生成随机光线、主光线、阴影光线或次级光线，并在树中追踪。</translation>
    </message>
    <message>
        <source>Shadow and secondary rays originate at the hit points of primary rays.</source>
        <translation>阴影光线和次级光线从主光线的交点出发。</translation>
    </message>
    <message>
        <source>The number of random rays, or the pixel count of a square image.</source>
        <translation>随机光线的条数，或正方形图像的像素数。</translation>
    </message>
    <message>
        <source>Over the complete traversal of the selected ray.</source>
        <translation>所选光线在完整遍历中的统计值。</translation>
    </message>
    <message>
        <source>The tree that the ray traverses.</source>
        <translation>光线所遍历的树。</translation>
    </message>
    <message>
        <source>The zero-based index of the linked tree to inspect.</source>
        <translation>要检查的树在所连接的树中的索引，从 0 开始。</translation>
    </message>
    <message>
        <source>Shows only the node&apos;s subtree.</source>
        <translation>只显示该节点的子树。</translation>
    </message>
    <message>
        <source>Candidate plane</source>
        <translation>候选平面</translation>
    </message>
    <message>
        <source>The axis perpendicular to the candidate split plane.</source>
        <translation>与候选划分平面垂直的轴。</translation>
    </message>
    <message>
        <source>Records the traversal of one ray through each tree.</source>
        <translation>记录一条光线在每棵树中的遍历过程。</translation>
    </message>
    <message>
        <source>The ray parameter t is in units of this vector&apos;s length.</source>
        <translation>光线参数 t 以此向量的长度为单位。</translation>
    </message>
    <message>
        <source>The lower bound of the ray interval.</source>
        <translation>光线区间的下界。</translation>
    </message>
    <message>
        <source>The upper bound of the ray interval. Automatic is infinity.</source>
        <translation>光线区间的上界。“自动”表示无穷大。</translation>
    </message>
    <message>
        <source>The index of the traversal step. Automatic is the complete traversal.</source>
        <translation>遍历步骤的索引。“自动”表示完整遍历。</translation>
    </message>
    <message>
        <source>End-point overlap takes longer to compute than all other metrics combined.</source>
        <translation>计算端点重叠（EPO）比其余所有指标加起来还要耗时。</translation>
    </message>
    <message>
        <source>The mesh is decimated or subdivided to approximately this triangle count.</source>
        <translation>网格会被简化或细分到大约这个三角形数。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; does not specify values for a numeric parameter of these trees. Expected a form such as leaf=4..16, bins=2..64*2, ct=0.5,1,2 or triangles=1000..64000.</source>
        <translation>“%1”没有为这些树的数值参数指定取值。应形如 leaf=4..16、bins=2..64*2、ct=0.5,1,2 或 triangles=1000..64000。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; must expand to between 1 and %2 values.</source>
        <translation>“%1”展开后必须有 1 到 %2 个值。</translation>
    </message>
    <message>
        <source>%1; build threads: %2, traversal threads: 1</source>
        <translation>%1；构建用 %2 个线程，遍历用 1 个线程</translation>
    </message>
    <message>
        <source>&quot;vary&quot; and &quot;vary_too&quot; both sweep &quot;%1&quot;; expected two different parameters.</source>
        <translation>“vary”和“vary_too”都扫描“%1”；应为两个不同的参数。</translation>
    </message>
    <message>
        <source>A parameter and its values: leaf=4..16, depth=8..32:4, bins=2..64*2, ct=0.5,1,2 or triangles=1000..64000.</source>
        <translation>一个参数及其取值：leaf=4..16、depth=8..32:4、bins=2..64*2、ct=0.5,1,2 或 triangles=1000..64000。</translation>
    </message>
    <message>
        <source>Builds and benchmarks trees over a range of parameter values. Other computation is suspended meanwhile.</source>
        <translation>在一系列参数值下构建树并做基准测试，其间暂停其他计算。</translation>
    </message>
    <message>
        <source>Parameter</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Second parameter</source>
        <translation>第二参数</translation>
    </message>
    <message>
        <source>Objective</source>
        <translation>优化目标</translation>
    </message>
    <message>
        <source>The metric that determines the optimal parameter values of each tree.</source>
        <translation>用于确定每棵树最优参数值的指标。</translation>
    </message>
    <message>
        <source>The number of repetitions of each timing measurement.</source>
        <translation>每项计时的重复次数。</translation>
    </message>
    <message>
        <source>Measures every update strategy for each tree, per frame, as input for a Plot.</source>
        <translation>逐帧测量每棵树的各种更新策略，供图表使用。</translation>
    </message>
    <message>
        <source>Validates each tree&apos;s structure, and compares its hits with brute force.</source>
        <translation>验证每棵树的结构，并把求交结果与暴力求交比较。</translation>
    </message>
    <message>
        <source>Max SAH cost</source>
        <translation>SAH 代价上限</translation>
    </message>
    <message>
        <source>A tree with a higher SAH cost fails verification.</source>
        <translation>SAH 代价更高的树判为验证失败。</translation>
    </message>
    <message>
        <source>The output path. The extension determines the format.</source>
        <translation>输出路径。扩展名决定格式。</translation>
    </message>
    <message>
        <source>The seed of the random number generator.</source>
        <translation>随机数生成器的种子。</translation>
    </message>
    <message>
        <source>Interpolates vertex normals, except across creases. The geometry is unchanged.</source>
        <translation>对顶点法线插值，折痕处除外。几何形状不变。</translation>
    </message>
    <message>
        <source>Rebuild period</source>
        <translation>重建周期</translation>
    </message>
    <message>
        <source>The number of frames between rebuilds. The other frames refit the tree.</source>
        <translation>两次重建之间的帧数，其余各帧执行 Refit。</translation>
    </message>
    <message>
        <source>The child index at each level: / is the root, and /1/0 is child 0 of its child 1.</source>
        <translation>每一层的子节点索引：/ 是根，/1/0 是根的 1 号子节点的 0 号子节点。</translation>
    </message>
    <message>
        <source>Any-hit query</source>
        <translation>任意交点查询</translation>
    </message>
    <message>
        <source>Terminates traversal at the first hit found, as shadow rays always do.</source>
        <translation>找到第一个交点即终止遍历，阴影光线总是如此。</translation>
    </message>
    <message>
        <source>How traversal tracks the nodes still to be visited.</source>
        <translation>遍历如何记录待访问的节点。</translation>
    </message>
    <message>
        <source>Sized for the depth of the tree.</source>
        <translation>容量按树的深度确定。</translation>
    </message>
    <message>
        <source>A fixed number of entries, with a restart from the root on underflow.</source>
        <translation>项数固定，下溢时从根节点重启遍历。</translation>
    </message>
    <message>
        <source>Culls an AABB whose entry distance is beyond the closest hit so far.</source>
        <translation>剔除进入距离大于当前最近交点距离的包围盒。</translation>
    </message>
    <message>
        <source>Terminates traversal at a hit that lies before the next cell.</source>
        <translation>交点位于下一个单元之前时即终止遍历。</translation>
    </message>
    <message>
        <source>Parameters &quot;position&quot; and &quot;target&quot; are both (%1, %2, %3); expected distinct points.</source>
        <translation>参数“position”和“target”均为 (%1, %2, %3)；应为两个不同的点。</translation>
    </message>
    <message>
        <source>The viewpoint and projection of views. Viewport navigation updates this node.</source>
        <translation>视图的视点和投影。在视口中导航会更新此节点。</translation>
    </message>
    <message>
        <source>From file</source>
        <translation>依照文件</translation>
    </message>
    <message>
        <source>Clipping plane</source>
        <translation>裁剪平面</translation>
    </message>
    <message>
        <source>Clips the geometry on the camera&apos;s side of an axis-aligned plane.</source>
        <translation>裁剪掉轴对齐平面靠相机一侧的几何体。</translation>
    </message>
    <message>
        <source>No clipping</source>
        <translation>不裁剪</translation>
    </message>
    <message>
        <source>Clipping position</source>
        <translation>裁剪位置</translation>
    </message>
    <message>
        <source>A fraction of the mesh bounds along the axis, from 0 to 1.</source>
        <translation>沿该轴在网格包围盒中的相对位置，从 0 到 1。</translation>
    </message>
    <message>
        <source>A small 2D mesh, whose triangles you drag, add and remove in a 2D View.</source>
        <translation>小型二维网格，可在“二维视图”中拖动、添加和删除三角形。</translation>
    </message>
    <message>
        <source>The x and y of three vertices per triangle. Semicolons separate triangles.</source>
        <translation>每个三角形三个顶点的 x 和 y，三角形之间用分号分隔。</translation>
    </message>
    <message>
        <source>Loads a mesh, and reloads it when the file changes.</source>
        <translation>加载网格，并在文件变化时重新加载。</translation>
    </message>
    <message>
        <source>A procedural scene that shows the differences between builders.</source>
        <translation>能体现各构建算法差异的程序化场景。</translation>
    </message>
    <message>
        <source>Each level approximately doubles the triangle count.</source>
        <translation>每增加一级，三角形数大约翻倍。</translation>
    </message>
    <message>
        <source>A constant that can drive the numeric parameters of multiple nodes.</source>
        <translation>一个常量，可驱动多个节点的数值参数。</translation>
    </message>
    <message>
        <source>Rounded when linked to an integer parameter.</source>
        <translation>连接到整数参数时四舍五入。</translation>
    </message>
    <message>
        <source>Animates a mesh. An Update node evaluates any frame of the animation.</source>
        <translation>为网格添加动画。“更新”节点可求出其中任意一帧。</translation>
    </message>
    <message>
        <source>The type of motion.</source>
        <translation>运动类型。</translation>
    </message>
    <message>
        <source>Rigid object</source>
        <translation>单个物体刚体运动</translation>
    </message>
    <message>
        <source>Object</source>
        <translation>物体</translation>
    </message>
    <message>
        <source>Amplitude</source>
        <translation>幅度</translation>
    </message>
    <message>
        <source>The displacement, as a multiple of the mesh width.</source>
        <translation>位移量，以网格宽度为单位。</translation>
    </message>
    <message>
        <source>Scales, rotates and translates a mesh. Triangle indices are preserved.</source>
        <translation>缩放、旋转并平移网格。三角形索引不变。</translation>
    </message>
    <message>
        <source>Euler angles in degrees, applied in x, y, z order.</source>
        <translation>欧拉角（度），按 x、y、z 的顺序应用。</translation>
    </message>
    <message>
        <source>Merges several meshes into one. Triangles are indexed in link order.</source>
        <translation>把多个网格合并为一个，三角形按连线顺序编排索引。</translation>
    </message>
    <message>
        <source>Distributes instances of a mesh over the ground plane.</source>
        <translation>在地平面上分布网格的实例。</translation>
    </message>
    <message>
        <source>Instances</source>
        <translation>实例数</translation>
    </message>
    <message>
        <source>The total count.</source>
        <translation>总数。</translation>
    </message>
    <message>
        <source>The distance between grid points, as a multiple of the mesh width.</source>
        <translation>格点间距，以网格宽度为单位。</translation>
    </message>
    <message>
        <source>Jitter</source>
        <translation>抖动</translation>
    </message>
    <message>
        <source>The random variation of each instance&apos;s position, rotation and scale.</source>
        <translation>每个实例的位置、旋转和缩放的随机扰动量。</translation>
    </message>
    <message>
        <source>Excludes objects from a mesh. The remaining triangles keep their indices.</source>
        <translation>从网格中排除物体。其余三角形的索引不变。</translation>
    </message>
    <message>
        <source>The objects to exclude.</source>
        <translation>要排除的物体。</translation>
    </message>
    <message>
        <source>Assigns a diffuse, mirror or glass material to a mesh or to some of its objects.</source>
        <translation>为网格或其中部分物体指定漫反射、镜面或玻璃材质。</translation>
    </message>
    <message>
        <source>The scattering model, which determines the rays spawned at a hit.</source>
        <translation>散射模型，决定在交点处生成哪些光线。</translation>
    </message>
    <message>
        <source>A shadow ray, and a secondary ray in a random direction.</source>
        <translation>一条阴影光线和一条随机方向的次级光线。</translation>
    </message>
    <message>
        <source>Linear RGB.</source>
        <translation>线性 RGB。</translation>
    </message>
    <message>
        <source>The objects to assign the material to. An empty selection means all objects.</source>
        <translation>使用此材质的物体。未选择时应用于全部物体。</translation>
    </message>
    <message>
        <source>Each level splits every triangle into four.</source>
        <translation>每一级把每个三角形细分为四个。</translation>
    </message>
    <message>
        <source>Simplifies a mesh, minimizing the geometric error.</source>
        <translation>简化网格，并使几何误差最小。</translation>
    </message>
    <message>
        <source>The fraction of the triangles to keep.</source>
        <translation>保留的三角形占比。</translation>
    </message>
    <message>
        <source>The image size in pixels. A Layout defines its own size.</source>
        <translation>图像尺寸（像素）。“排版”节点自行定义尺寸。</translation>
    </message>
    <message>
        <source>DPI</source>
        <translation>DPI</translation>
    </message>
    <message>
        <source>The print resolution, in dots per inch.</source>
        <translation>打印分辨率，即每英寸点数。</translation>
    </message>
    <message>
        <source>The number of panels per row.</source>
        <translation>每行的面板数。</translation>
    </message>
    <message>
        <source>Dark as on screen, or white or transparent for print. A Layout is never dark.</source>
        <translation>与屏幕一致的深色，或用于打印的白色、透明。排版从不使用深色。</translation>
    </message>
    <message>
        <source>Allows the figure to be regenerated. Disable it for blind review, to omit the graph and the names and hashes of its inputs.</source>
        <translation>使插图可以重新生成。用于盲审时请关闭，以省略节点图及其输入文件的名称和哈希值。</translation>
    </message>
    <message>
        <source>Single image</source>
        <translation>单张图像</translation>
    </message>
    <message>
        <source>Traversal steps</source>
        <translation>遍历步骤</translation>
    </message>
    <message>
        <source>The number of frames per revolution.</source>
        <translation>每转一圈的帧数。</translation>
    </message>
    <message>
        <source>Passes its input through, to route or branch a link.</source>
        <translation>原样传递输入，用于调整连线走向或分支。</translation>
    </message>
    <message>
        <source>Writes a mesh as OBJ, PLY, STL or OFF, on request.</source>
        <translation>按需把网格写成 OBJ、PLY、STL 或 OFF。</translation>
    </message>
    <message>
        <source>Writes rays as CSV, on request.</source>
        <translation>按需把光线写成 CSV。</translation>
    </message>
    <message>
        <source>Displays its inputs in a viewport: side by side, or two views as a wipe comparison.</source>
        <translation>在视口中显示输入：并排显示，或以划像对比两个视图。</translation>
    </message>
    <message>
        <source>Overlays two views, with a draggable divider.</source>
        <translation>叠加两个视图，中间有可拖动的分隔线。</translation>
    </message>
    <message>
        <source>%1 was not found. Specify its path with File ▸ Locate Missing Meshes, or with --set %2.path=FILE.</source>
        <translation>未找到 %1。请用“文件 ▸ 查找缺失的网格”或 --set %2.path=FILE 指定其路径。</translation>
    </message>
    <message>
        <source>%1 has changed or been removed since this figure was exported.</source>
        <translation>此插图导出之后，%1 已被修改或删除。</translation>
    </message>
    <message>
        <source>Input &quot;views&quot; has at least %1 panels; expected at most %2.</source>
        <translation>输入“views”至少有 %1 个面板；最多允许 %2 个。</translation>
    </message>
    <message>
        <source>Parameter &quot;path&quot; is empty; expected a file path.</source>
        <translation>参数“path”为空；应为文件路径。</translation>
    </message>
    <message>
        <source>Injects common bugs, to show the effect of each on the image and the traversal cost.</source>
        <translation>注入常见错误，展示每种错误对图像和遍历代价的影响。</translation>
    </message>
    <message>
        <source>A ray in the plane of an AABB face computes 0 × ∞ = NaN, and misses the AABB.</source>
        <translation>位于包围盒表面所在平面内的光线算得 0 × ∞ = NaN，因而被判为不相交。</translation>
    </message>
    <message>
        <source>Non-conservative AABB</source>
        <translation>非保守的包围盒求交</translation>
    </message>
    <message>
        <source>The ray-box test ignores rounding error, so a grazing ray may miss the AABB.</source>
        <translation>光线与包围盒求交时忽略舍入误差，掠射光线可能被判为不相交。</translation>
    </message>
    <message>
        <source>Oversized AABBs</source>
        <translation>包围盒过大</translation>
    </message>
    <message>
        <source>Every AABB is padded by 3% of the scene size on each side. Hits remain correct.</source>
        <translation>每个包围盒各侧外扩场景尺寸的 3%。求交结果仍然正确。</translation>
    </message>
    <message>
        <source>Non-watertight test</source>
        <translation>非水密求交</translation>
    </message>
    <message>
        <source>Möller-Trumbore intersection, which can miss both triangles at a shared edge.</source>
        <translation>Möller-Trumbore 求交算法，在共享边处可能同时漏掉两个三角形。</translation>
    </message>
    <message>
        <source>Stack overflow</source>
        <translation>遍历栈溢出</translation>
    </message>
    <message>
        <source>The traversal stack has two entries, and drops nodes on overflow.</source>
        <translation>遍历栈只有两项，溢出时丢弃节点。</translation>
    </message>
    <message>
        <source>Hit outside cell (KD)</source>
        <translation>交点在单元之外（KD）</translation>
    </message>
    <message>
        <source>Terminates traversal at the first hit, even if it lies beyond the current cell.</source>
        <translation>找到第一个交点即终止遍历，即使它位于当前单元之外。</translation>
    </message>
    <message>
        <source>A triangle that straddles a split plane is referenced only by the child below the plane.</source>
        <translation>跨越划分平面的三角形只被平面下侧的子节点引用。</translation>
    </message>
    <message>
        <source>Unchecked equal centroids (BVH)</source>
        <translation>未检查质心重合（BVH）</translation>
    </message>
    <message>
        <source>Rebuilds with spatial median splits that recurse on coincident centroids down to the max depth.</source>
        <translation>用中点切分重建，质心重合时一直递归到最大深度。</translation>
    </message>
    <message>
        <source>Self-intersection</source>
        <translation>自相交</translation>
    </message>
    <message>
        <source>Spawns rays with no origin offset, so they often hit their own surface (shadow acne).</source>
        <translation>生成光线时不偏移起点，因此常与所在表面自相交（阴影粉刺）。</translation>
    </message>
    <message>
        <source>In the coordinates of the 8 × 5 canvas. You can also drag it. Z is ignored.</source>
        <translation>使用 8 × 5 画布的坐标。也可以直接拖动。忽略 Z。</translation>
    </message>
    <message>
        <source>Shows the ray-AABB intersection test, one axis at a time.</source>
        <translation>逐轴展示光线与包围盒（AABB）求交的过程。</translation>
    </message>
    <message>
        <source>Parameter &quot;direction&quot; is (%1, %2); expected a length of at least 1e-6.</source>
        <translation>参数“direction”为 (%1, %2)；其长度应至少为 1e-6。</translation>
    </message>
    <message>
        <source>Compares the AABB, bounding circle and OBB of a 2D mesh.</source>
        <translation>比较二维网格的轴对齐包围盒（AABB）、包围圆和有向包围盒（OBB）。</translation>
    </message>
    <message>
        <source>Finds the points inside a circle by tree traversal and by brute force.</source>
        <translation>分别用树遍历和暴力求交查找圆内的点。</translation>
    </message>
    <message>
        <source>The tree that indexes the points.</source>
        <translation>为这些点建立索引的树。</translation>
    </message>
    <message>
        <source>In the coordinates of the 8 × 5 canvas.</source>
        <translation>使用 8 × 5 画布的坐标。</translation>
    </message>
    <message>
        <source>Center</source>
        <translation>中心</translation>
    </message>
    <message>
        <source>Shows a tree after its first N splits, with the split candidates of the last one.</source>
        <translation>显示前 N 次划分之后的树，以及最后一次划分的候选。</translation>
    </message>
    <message>
        <source>The number of splits applied, in breadth-first order.</source>
        <translation>按广度优先顺序已完成的划分次数。</translation>
    </message>
    <message>
        <source>Bounding Boxes</source>
        <translation>包围盒</translation>
    </message>
    <message>
        <source>Occluded lines</source>
        <translation>被遮挡的线</translation>
    </message>
    <message>
        <source>How lines are drawn where the mesh occludes them.</source>
        <translation>被网格遮挡的线条的绘制方式。</translation>
    </message>
    <message>
        <source>Whether a KD-tree is drawn as cells or as split planes.</source>
        <translation>把 KD 树绘制为单元还是划分平面。</translation>
    </message>
    <message>
        <source>In pixels, at screen resolution.</source>
        <translation>以屏幕分辨率下的像素计。</translation>
    </message>
    <message>
        <source>The weight of one test of this type in the weighted cost.</source>
        <translation>一次此类求交在加权代价中的权重。</translation>
    </message>
    <message>
        <source>The traversal counter shown per pixel.</source>
        <translation>每个像素显示的遍历计数。</translation>
    </message>
    <message>
        <source>Inner nodes and leaves. A BVH node tests two AABBs, and a KD-tree node one split plane.</source>
        <translation>内部节点与叶节点。BVH 节点与两个包围盒求交，KD 树节点与一个划分平面求交。</translation>
    </message>
    <message>
        <source>Ray-triangle intersection tests.</source>
        <translation>光线与三角形的求交次数。</translation>
    </message>
    <message>
        <source>Ray-AABB intersection tests.</source>
        <translation>光线与包围盒的求交次数。</translation>
    </message>
    <message>
        <source>Intersection tests with KD-tree split planes.</source>
        <translation>光线与 KD 树划分平面的求交次数。</translation>
    </message>
    <message>
        <source>Leaves visited, including empty leaves.</source>
        <translation>访问的叶节点数，包括空叶节点。</translation>
    </message>
    <message>
        <source>The max number of entries on the traversal stack.</source>
        <translation>遍历栈中的最大项数。</translation>
    </message>
    <message>
        <source>Visited nodes that are not on the path from the root to the hit leaf.</source>
        <translation>已访问但不在根节点到命中叶节点路径上的节点。</translation>
    </message>
    <message>
        <source>The weighted sum of AABB, plane and triangle intersection tests.</source>
        <translation>包围盒、平面和三角形求交次数的加权和。</translation>
    </message>
    <message>
        <source>The fraction of time that the lanes of a 32-ray GPU warp are idle until the slowest ray terminates.</source>
        <translation>在 32 条光线的 GPU 线程束（warp）中，各线程等待最慢光线结束的空闲时间占比。</translation>
    </message>
    <message>
        <source>The ray type to count in each pixel&apos;s path. Reflected and refracted rays are secondary rays.</source>
        <translation>统计每个像素路径中的哪类光线。反射和折射光线属于次级光线。</translation>
    </message>
    <message>
        <source>Keeps small counts distinguishable when the range is large.</source>
        <translation>在数值范围很大时仍能区分较小的计数。</translation>
    </message>
    <message>
        <source>Scale max</source>
        <translation>刻度上限</translation>
    </message>
    <message>
        <source>The upper bound of the color scale. Automatic shares one scale among the visible heatmaps.</source>
        <translation>色标的上限。自动时，可见的热力图共用一个色标。</translation>
    </message>
    <message>
        <source>The traversal cost of each pixel&apos;s rays.</source>
        <translation>每个像素的光线的遍历代价。</translation>
    </message>
    <message>
        <source>One tree&apos;s heatmap minus another&apos;s: red where the first has the higher traversal cost, and blue where it has the lower.</source>
        <translation>一棵树的热力图减去另一棵的：前者遍历代价更高处为红色，更低处为蓝色。</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基准</translation>
    </message>
    <message>
        <source>The meshes of inputs &quot;tree&quot; and &quot;other&quot; have origin offsets (%1, %2, %3) and (%4, %5, %6); expected equal offsets.</source>
        <translation>输入“tree”和“other”的网格原点偏移分别为 (%1, %2, %3) 和 (%4, %5, %6)；两者应相等。</translation>
    </message>
    <message>
        <source>Hit Mismatch</source>
        <translation>命中不一致</translation>
    </message>
    <message>
        <source>Marks in red each pixel whose closest hit differs between the tree and the reference, which is brute force or any tree that Raygrove built.</source>
        <translation>若某像素在树中与在参照中的最近交点不同，就把它标红；参照是暴力求交或 Raygrove 构建的任意树。</translation>
    </message>
    <message>
        <source>Draws a tree as an icicle plot. The width of a bar is its node&apos;s fraction of the primitive references.</source>
        <translation>把树绘制为冰柱图。横条宽度为该节点的图元引用占比。</translation>
    </message>
    <message>
        <source>Visits are counted for the linked rays, or for random rays if none are linked.</source>
        <translation>访问次数按所连接的光线统计，未连接时使用随机光线。</translation>
    </message>
    <message>
        <source>The layout has %1 panels; expected 1 to %2.</source>
        <translation>排版有 %1 个面板；应为 1 到 %2 个。</translation>
    </message>
    <message>
        <source>Arranges views in a grid on a page, with labels, captions and a shared color bar.</source>
        <translation>把视图按行列排在页面上，带标号、图注和共用色标。</translation>
    </message>
    <message>
        <source>The printed size of the figure.</source>
        <translation>插图的打印尺寸。</translation>
    </message>
    <message>
        <source>Font size</source>
        <translation>字号</translation>
    </message>
    <message>
        <source>Panel labels</source>
        <translation>面板标签</translation>
    </message>
    <message>
        <source>Adds (a), (b) and a caption below each panel.</source>
        <translation>在每个面板下加 (a)、(b) 和图注。</translation>
    </message>
    <message>
        <source>Shared color bar</source>
        <translation>共用色标</translation>
    </message>
    <message>
        <source>Otherwise each heatmap has a separate color bar, with a histogram.</source>
        <translation>否则每张热力图各有色标和直方图。</translation>
    </message>
    <message>
        <source>The text below the figure.</source>
        <translation>插图下方的文字。</translation>
    </message>
    <message>
        <source>Generates one row per scene, with one panel per level from 0 to this value.</source>
        <translation>每个场景生成一行，从第 0 层到此层各有一个面板。</translation>
    </message>
    <message>
        <source>The center of the magnified region, from 0 to 1. You can also drag its frame.</source>
        <translation>放大区域的中心，从 0 到 1。也可以拖动它的边框。</translation>
    </message>
    <message>
        <source>Shows a magnified region of each scene in a corner of its panel.</source>
        <translation>在面板一角显示每个场景的局部放大图。</translation>
    </message>
    <message>
        <source>The inset is ray traced at full resolution, not upscaled.</source>
        <translation>放大图以完整分辨率追踪，而非上采样。</translation>
    </message>
    <message>
        <source>An image of the mesh, ray traced with the tree.</source>
        <translation>用树做光线追踪得到的网格图像。</translation>
    </message>
    <message>
        <source>The shading mode.</source>
        <translation>着色模式。</translation>
    </message>
    <message>
        <source>Path traced, with soft shadows and indirect lighting.</source>
        <translation>路径追踪，带软阴影和间接光照。</translation>
    </message>
    <message>
        <source>The unoccluded fraction of the hemisphere at each point.</source>
        <translation>每个点的半球中未被遮挡部分的占比。</translation>
    </message>
    <message>
        <source>The surface normal, encoded as a color.</source>
        <translation>用颜色编码的表面法线。</translation>
    </message>
    <message>
        <source>One color per leaf of the tree.</source>
        <translation>树的每个叶节点一种颜色。</translation>
    </message>
    <message>
        <source>One color per node at a given level.</source>
        <translation>指定层级的每个节点一种颜色。</translation>
    </message>
    <message>
        <source>The number of leaves that reference each triangle.</source>
        <translation>引用每个三角形的叶节点数。</translation>
    </message>
    <message>
        <source>The level whose nodes determine the colors.</source>
        <translation>按哪一层的节点着色。</translation>
    </message>
    <message>
        <source>The max number of diffuse bounces per path.</source>
        <translation>每条路径的最大漫反射次数。</translation>
    </message>
    <message>
        <source>Compares a sample of the rays with brute force, and stops on a hit mismatch.</source>
        <translation>抽取部分光线与暴力求交比较，发现命中不一致即停止。</translation>
    </message>
    <message>
        <source>2D View</source>
        <translation>二维视图</translation>
    </message>
    <message>
        <source>Draws a 2D mesh with its tree overlaid, next to a node-link diagram of the tree.</source>
        <translation>绘制二维网格并叠加它的树，旁边是树的节点连线图。</translation>
    </message>
    <message>
        <source>Also draws the tree as a node-link diagram.</source>
        <translation>同时绘制树的节点连线图。</translation>
    </message>
    <message>
        <source>Draws the top levels of any tree as a node-link diagram. Click a node to select it.</source>
        <translation>把任意树的顶部几层绘制为节点连线图。点击节点可选中它。</translation>
    </message>
    <message>
        <source>no such file</source>
        <translation>文件不存在</translation>
    </message>
    <message>
        <source>not a regular file</source>
        <translation>不是普通文件</translation>
    </message>
    <message>
        <source>the file size of %1 bytes exceeds the limit of %2 MiB</source>
        <translation>文件大小为 %1 字节，超过上限 %2 MiB</translation>
    </message>
    <message>
        <source>it is also an input file</source>
        <translation>它同时也是输入文件</translation>
    </message>
    <message>
        <source>the extension of &quot;%1&quot; must be one of: %2</source>
        <translation>“%1”的扩展名必须是以下之一：%2</translation>
    </message>
    <message>
        <source>%1 would be replaced, and is not a previous Raygrove output of this format.</source>
        <translation>%1 会被替换，而它不是 Raygrove 先前输出的同格式文件。</translation>
    </message>
    <message>
        <source>%1 Additional files that require confirmation: %2.</source>
        <translation>%1 另有 %2 个文件需要确认。</translation>
    </message>
    <message>
        <source>No triangle is left: the filter removed all %1 triangles.</source>
        <translation>网格为空：全部 %1 个三角形都被过滤掉了。</translation>
    </message>
    <message>
        <source>the mesh would have at least %1 triangles, more than the limit of %2 triangles</source>
        <translation>网格将至少有 %1 个三角形，超过 %2 个三角形的上限</translation>
    </message>
    <message>
        <source>the mesh would have at least %1 vertices, more than the limit of %2 vertices</source>
        <translation>网格将至少有 %1 个顶点，超过 %2 个顶点的上限</translation>
    </message>
    <message>
        <source>vertex %1 has a NaN or infinite coordinate; expected a finite number</source>
        <translation>顶点 %1 的坐标为 NaN 或无穷大，应为有限数</translation>
    </message>
    <message>
        <source>the mesh extent %1 exceeds the limit of %2</source>
        <translation>网格尺寸 %1 超过上限 %2</translation>
    </message>
    <message>
        <source>The mesh has no object named &quot;%1&quot;.</source>
        <translation>网格中没有名为“%1”的对象。</translation>
    </message>
    <message>
        <source>ear clipping of a polygon with %1 vertices exceeded the limit of %2 steps</source>
        <translation>对含 %1 个顶点的多边形做耳切三角化时超过了 %2 步的上限</translation>
    </message>
    <message>
        <source>Degenerate faces</source>
        <translation>退化面</translation>
    </message>
    <message>
        <source>Oversized triangles</source>
        <translation>过大三角形</translation>
    </message>
    <message>
        <source>Boundary edges</source>
        <translation>边界边</translation>
    </message>
    <message>
        <source>Defect</source>
        <translation>缺陷</translation>
    </message>
    <message>
        <source>A sliver has an aspect ratio above 50. An oversized triangle&apos;s AABB has over 100 times the median surface area, and over 1% of that of the mesh&apos;s AABB.</source>
        <translation>狭长三角形的长宽比大于 50。过大三角形的包围盒表面积超过中位数的 100 倍，且超过网格包围盒表面积的 1%。</translation>
    </message>
    <message>
        <source>Face or edge count, after welding coincident vertices.</source>
        <translation>合并重合顶点后的面数或边数。</translation>
    </message>
    <message>
        <source>The lowest index of a triangle with this defect.</source>
        <translation>有此缺陷的三角形的最小索引。</translation>
    </message>
    <message>
        <source>The color of these triangles in the highlighted mesh.</source>
        <translation>这些三角形在高亮网格中的颜色。</translation>
    </message>
    <message>
        <source>Uniformly sized triangles around large empty regions.</source>
        <translation>大小均匀的三角形包围着大片空白区域。</translation>
    </message>
    <message>
        <source>A small, finely tessellated object in a large, coarse scene.</source>
        <translation>大而稀疏的场景中有一个小而精细的物体。</translation>
    </message>
    <message>
        <source>Long diagonal triangles whose bounding boxes all overlap.</source>
        <translation>包围盒彼此重叠的斜向狭长三角形。</translation>
    </message>
    <message>
        <source>A regular heightfield that rays hit at grazing angles.</source>
        <translation>光线以掠射角入射的规则高度场。</translation>
    </message>
    <message>
        <source>2D triangles</source>
        <translation>二维三角形</translation>
    </message>
    <message>
        <source>A 2D mesh of 12 triangles, for step-by-step inspection.</source>
        <translation>含 12 个三角形的二维网格，便于逐步观察。</translation>
    </message>
    <message>
        <source>Unknown sample &quot;%1&quot;; expected one of: %2.</source>
        <translation>未知的示例“%1”，应为以下之一：%2。</translation>
    </message>
    <message>
        <source>Mesh &quot;%1&quot; is 3D; expected a 2D mesh, such as a Drawing or the 2D sample scene.</source>
        <translation>网格“%1”是三维网格；应为二维网格，例如“绘图”节点或二维示例场景。</translation>
    </message>
    <message>
        <source>The type of bounding volume.</source>
        <translation>包围体的类型。</translation>
    </message>
    <message>
        <source>The probability that a random line intersects a convex shape is proportional to its perimeter.</source>
        <translation>随机直线与凸形相交的概率与其周长成正比。</translation>
    </message>
    <message>
        <source>Relative hit probability</source>
        <translation>相对命中概率</translation>
    </message>
    <message>
        <source>Relative to the AABB.</source>
        <translation>相对于 AABB。</translation>
    </message>
    <message>
        <source>Floats in 3D</source>
        <translation>三维中的浮点数个数</translation>
    </message>
    <message>
        <source>Storage per node: min and max corners, a center and a radius, or a center and three axes.</source>
        <translation>每个节点的存储内容：最小与最大角点、球心与半径，或中心与三个轴。</translation>
    </message>
    <message>
        <source>Axis-aligned box (AABB)</source>
        <translation>轴对齐包围盒（AABB）</translation>
    </message>
    <message>
        <source>Oriented box (OBB)</source>
        <translation>有向包围盒（OBB）</translation>
    </message>
    <message>
        <source>The search algorithm.</source>
        <translation>搜索算法。</translation>
    </message>
    <message>
        <source>Points within the query radius.</source>
        <translation>位于查询半径内的点。</translation>
    </message>
    <message>
        <source>Points whose distance to the query center was computed.</source>
        <translation>计算过与查询中心距离的点。</translation>
    </message>
    <message>
        <source>AABBs or cells tested for overlap with the query circle.</source>
        <translation>与查询圆做过相交测试的 AABB 或单元。</translation>
    </message>
    <message>
        <source>Distance from the sensor to the hit point.</source>
        <translation>传感器到交点的距离。</translation>
    </message>
    <message>
        <source>The tree that the rays traverse.</source>
        <translation>光线所遍历的树。</translation>
    </message>
    <message>
        <source>One ray per beam and azimuth step.</source>
        <translation>每束激光在每个方位角步进上发出一条光线。</translation>
    </message>
    <message>
        <source>Rays that hit the mesh.</source>
        <translation>命中网格的光线。</translation>
    </message>
    <message>
        <source>The number of brute-force intersection tests per ray.</source>
        <translation>暴力求交每条光线的求交次数。</translation>
    </message>
    <message>
        <source>The ray hits triangle %1 at t = %2, the new closest hit.</source>
        <translation>光线在 t = %2 处命中三角形 %1，更新当前最近交点。</translation>
    </message>
    <message>
        <source>Reject triangle %1: t = %2 is outside the ray interval or not closer than the closest hit.</source>
        <translation>舍弃三角形 %1：t = %2 在光线区间之外，或不比当前最近交点更近。</translation>
    </message>
    <message>
        <source>The ray intersects the bounding box of node %1 from t = %2 to %3.</source>
        <translation>光线与节点 %1 的包围盒相交，区间为 t = %2 到 %3。</translation>
    </message>
    <message>
        <source>The ray misses the bounding box of node %1, so its subtree is skipped.</source>
        <translation>光线与节点 %1 的包围盒不相交，跳过其子树。</translation>
    </message>
    <message>
        <source>At the split plane of node %1, traversal descends into the child that contains the ray at t = %2.</source>
        <translation>在节点 %1 的划分平面处，遍历进入 t = %2 时光线所在的子节点。</translation>
    </message>
    <message>
        <source>The ray crosses the split plane of node %1 at t = %3, so it intersects both children.</source>
        <translation>光线在 t = %3 处穿过节点 %1 的划分平面，因此与两个子节点都相交。</translation>
    </message>
    <message>
        <source>The ray does not cross the split plane inside node %1, so one child is skipped.</source>
        <translation>光线在节点 %1 内不穿过划分平面，因此跳过一个子节点。</translation>
    </message>
    <message>
        <source>Visit node %1 at t = %2: it may contain a closer hit.</source>
        <translation>在 t = %2 处访问节点 %1：其中可能有更近的交点。</translation>
    </message>
    <message>
        <source>Visit node %1 at t = %2: it is next in traversal order, and there is no hit yet.</source>
        <translation>在 t = %2 处访问节点 %1：它是遍历顺序中的下一个节点，且尚无交点。</translation>
    </message>
    <message>
        <source>Cull node %1: its entry distance t = %2 is beyond the closest hit at t = %3.</source>
        <translation>剔除节点 %1：其进入距离 t = %2 大于当前最近交点的 t = %3。</translation>
    </message>
    <message>
        <source>Skip triangle %1: it is in the mailbox, so it has already been tested.</source>
        <translation>跳过三角形 %1：Mailbox 中已有记录，无需重复求交。</translation>
    </message>
    <message>
        <source>The short stack is empty but discarded entries on overflow, so traversal restarts from the root.</source>
        <translation>短栈已空，但曾因溢出丢弃栈元素，因此从根节点重启遍历。</translation>
    </message>
    <message>
        <source>Done: the ray misses all triangles.</source>
        <translation>完成：光线与所有三角形均不相交。</translation>
    </message>
    <message>
        <source>%1, leaf size %2</source>
        <translation>%1，叶节点大小 %2</translation>
    </message>
    <message>
        <source>%1, max depth %2</source>
        <translation>%1，最大深度 %2</translation>
    </message>
    <message>
        <source>%1, Ct %2</source>
        <translation>%1，Ct %2</translation>
    </message>
    <message>
        <source>%1, Ci %2</source>
        <translation>%1，Ci %2</translation>
    </message>
    <message>
        <source>%1, %2 bins</source>
        <translation>%1，%2 个桶</translation>
    </message>
    <message>
        <source>%1, empty-space bonus %2</source>
        <translation>%1，空白区域奖励系数 %2</translation>
    </message>
    <message>
        <source>%1, reinsertion ×%2</source>
        <translation>%1，重插入 ×%2</translation>
    </message>
    <message>
        <source>%1, %2-wide</source>
        <translation>%1，%2 叉</translation>
    </message>
    <message>
        <source>Unknown builder &quot;%1&quot;; expected one of: %2.</source>
        <translation>未知的构建算法“%1”，应为以下之一：%2。</translation>
    </message>
    <message>
        <source>no hit</source>
        <translation>无交点</translation>
    </message>
    <message>
        <source>Hit mismatch for the ray with origin %1 and direction %2: traversal returned %3, expected %4 (brute force).</source>
        <translation>起点为 %1、方向为 %2 的光线命中不一致：遍历结果为“%3”，应为“%4”（暴力求交）。</translation>
    </message>
    <message>
        <source>Triangle %1 extends %2 outside node %3 and the other leaves that reference it.</source>
        <translation>三角形 %1 超出节点 %3 及其他引用它的叶节点达 %2。</translation>
    </message>
    <message>
        <source>%1 selected</source>
        <translation>已选择 %1 项</translation>
    </message>
    <message>
        <source>Computing…</source>
        <translation>正在计算…</translation>
    </message>
    <message>
        <source>Clear Region</source>
        <translation>清除区域</translation>
    </message>
    <message>
        <source>Preview Best Split</source>
        <translation>预览最优划分</translation>
    </message>
    <message>
        <source>Preview Spatial Median</source>
        <translation>预览中点切分</translation>
    </message>
    <message>
        <source>Preview Object Median</source>
        <translation>预览中位切分</translation>
    </message>
    <message>
        <source>Drag the split plane</source>
        <translation>拖动划分平面</translation>
    </message>
    <message>
        <source>Drag in a plot to evaluate another split plane.</source>
        <translation>在图中拖动以计算其他划分平面的代价。</translation>
    </message>
    <message>
        <source>Actual</source>
        <translation>实际划分</translation>
    </message>
    <message>
        <source>Leaf cost</source>
        <translation>叶节点代价</translation>
    </message>
    <message>
        <source>Select a node to plot the SAH cost of its candidate splits.</source>
        <translation>选择一个节点，绘制其候选划分的 SAH 代价。</translation>
    </message>
    <message>
        <source>if leaf: intersect triangles</source>
        <translation>若为叶节点：与各三角形求交</translation>
    </message>
    <message>
        <source>return closest hit</source>
        <translation>返回最近交点</translation>
    </message>
    <message>
        <source>for each triangle: intersect</source>
        <translation>对每个三角形：求交</translation>
    </message>
    <message>
        <source>if ray hits root AABB: push root</source>
        <translation>若与根包围盒相交：根节点入栈</translation>
    </message>
    <message>
        <source>while stack not empty: pop node</source>
        <translation>当栈非空：弹出节点</translation>
    </message>
    <message>
        <source>if t_enter &gt; t_hit: continue</source>
        <translation>若 t_enter &gt; t_hit：跳过</translation>
    </message>
    <message>
        <source>else: compute t_split</source>
        <translation>否则：计算 t_split</translation>
    </message>
    <message>
        <source>else: intersect child AABBs</source>
        <translation>否则：与子节点包围盒求交</translation>
    </message>
    <message>
        <source>push hit children, far to near</source>
        <translation>相交的子节点由远到近入栈</translation>
    </message>
    <message>
        <source>Enter six numbers: origin x y z, then direction x y z.</source>
        <translation>输入六个数：起点 x y z，然后是方向 x y z。</translation>
    </message>
    <message>
        <source>Invalid ray &quot;%1&quot;: expected six numbers (origin, then direction).</source>
        <translation>光线“%1”无效：应为六个数（先起点，后方向）。</translation>
    </message>
    <message>
        <source>Enter Ray…</source>
        <translation>输入光线…</translation>
    </message>
    <message>
        <source>Remove Ray</source>
        <translation>移除光线</translation>
    </message>
    <message>
        <source>Closest hit: %1</source>
        <translation>最近交点：%1</translation>
    </message>
    <message>
        <source>Click a pixel in a viewport, or press T to enter a ray.</source>
        <translation>点击视口中的像素，或按 T 输入光线。</translation>
    </message>
    <message>
        <source>SAH fraction</source>
        <translation>SAH 占比</translation>
    </message>
    <message>
        <source>EPO fraction</source>
        <translation>EPO 占比</translation>
    </message>
    <message>
        <source>Termination</source>
        <translation>终止条件</translation>
    </message>
    <message>
        <source>Child overlap</source>
        <translation>子节点重叠率</translation>
    </message>
    <message>
        <source>Correct.</source>
        <translation>正确。</translation>
    </message>
    <message>
        <source>Incorrect.</source>
        <translation>不正确。</translation>
    </message>
    <message>
        <source>The values reflect your changes, so the surrounding text may no longer apply. R resets the step.</source>
        <translation>数值已随你的修改更新，周围的文字可能不再适用。按 R 重置此步。</translation>
    </message>
    <message>
        <source>Drop on a socket or node, or on the background to search</source>
        <translation>放到接口或节点上，或放到空白处以搜索</translation>
    </message>
    <message>
        <source>%1 has no socket compatible with socket &quot;%2&quot; of node &quot;%3&quot;.</source>
        <translation>%1 没有与节点“%3”的接口“%2”兼容的接口。</translation>
    </message>
    <message>
        <source>Add a compatible node</source>
        <translation>添加兼容的节点</translation>
    </message>
    <message>
        <source>%1 Builders</source>
        <translation>%1 构建算法</translation>
    </message>
    <message>
        <source>Frame</source>
        <comment>around nodes</comment>
        <translation>框</translation>
    </message>
    <message>
        <source>Hover over a value to see its definition</source>
        <translation>将指针悬停在数值上可查看其定义</translation>
    </message>
    <message>
        <source>Step Forward</source>
        <translation>前进一步</translation>
    </message>
    <message>
        <source>Step Backward</source>
        <translation>后退一步</translation>
    </message>
    <message>
        <source>Click to pick a ray, drag to select a region</source>
        <translation>单击选取光线，拖动选取区域</translation>
    </message>
    <message>
        <source>Click to pick a ray, drag to orbit</source>
        <translation>单击选取光线，拖动以环绕</translation>
    </message>
    <message>
        <source>Scene Default</source>
        <translation>场景默认视点</translation>
    </message>
    <message>
        <source>Move Clipping Plane</source>
        <translation>移动裁剪平面</translation>
    </message>
    <message>
        <source>Next Level</source>
        <translation>下一层</translation>
    </message>
    <message>
        <source>Previous Level</source>
        <translation>上一层</translation>
    </message>
    <message>
        <source>Area</source>
        <comment>of the window</comment>
        <translation>区域</translation>
    </message>
    <message>
        <source>Join into Neighbor</source>
        <translation>并入相邻区域</translation>
    </message>
    <message>
        <source>Maximize</source>
        <translation>最大化</translation>
    </message>
    <message>
        <source>Only areas in the same row or column can be joined.</source>
        <translation>只能合并同一行或同一列的区域。</translation>
    </message>
    <message>
        <source>Copied the image to the clipboard.</source>
        <translation>图像已复制到剪贴板。</translation>
    </message>
    <message>
        <source>Window Screenshot…</source>
        <translation>窗口截图…</translation>
    </message>
    <message>
        <source>BVH vs. KD-Tree</source>
        <translation>BVH 与 KD 树对比</translation>
    </message>
    <message>
        <source>Glass Wipe Comparison</source>
        <translation>玻璃划像对比</translation>
    </message>
    <message>
        <source>Export Image…</source>
        <translation>导出图像…</translation>
    </message>
    <message>
        <source>Locating the input files of %1…</source>
        <translation>正在查找 %1 的输入文件…</translation>
    </message>
    <message>
        <source>The figure&apos;s input files are unchanged.</source>
        <translation>插图的输入文件未更改。</translation>
    </message>
    <message>
        <source>Raygrove exited unexpectedly. An autosave from %1 is available.</source>
        <translation>Raygrove 上次异常退出，可恢复 %1 的自动保存。</translation>
    </message>
    <message>
        <source>Cannot write the output of node &quot;%1&quot;: its upstream nodes have not finished evaluating.</source>
        <translation>无法写入节点“%1”的输出：其上游节点尚未完成求值。</translation>
    </message>
    <message>
        <source>%1 has changed on disk. Saving will prompt you to resolve the conflict.</source>
        <translation>%1 已在磁盘上被修改。保存时将提示解决冲突。</translation>
    </message>
    <message>
        <source>Cancel Running Jobs</source>
        <translation>取消正在运行的任务</translation>
    </message>
    <message>
        <source>Exit Presentation Mode</source>
        <translation>退出演示模式</translation>
    </message>
    <message>
        <source>System Default</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Ct + Ci × the sum over both children of surface-area ratio × triangle count, with any empty-space bonus.</source>
        <translation>Ct + Ci × 两个子节点的“表面积比 × 三角形数”之和，并计入空白区域奖励。</translation>
    </message>
    <message>
        <source>Lines skipped</source>
        <translation>已跳过的线</translation>
    </message>
    <message>
        <source>Points skipped</source>
        <translation>已跳过的点</translation>
    </message>
    <message>
        <source>Unused NaN or infinite vertices ignored</source>
        <translation>已忽略的未使用 NaN 或无穷大顶点</translation>
    </message>
    <message>
        <source>Hidden objects skipped</source>
        <translation>已跳过的隐藏对象</translation>
    </message>
    <message>
        <source>Unsupported shapes skipped</source>
        <translation>已跳过的不支持形状</translation>
    </message>
    <message>
        <source>Shapes approximated by triangles</source>
        <translation>以三角形近似的形状</translation>
    </message>
    <message>
        <source>Missing or unreadable files</source>
        <translation>缺失或无法读取的文件</translation>
    </message>
    <message>
        <source>Textures reduced to fit the memory limit</source>
        <translation>为满足内存限制而缩减的纹理</translation>
    </message>
    <message>
        <source>Features ignored</source>
        <translation>已忽略的特性</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>%1; %2</source>
        <translation>%1；%2</translation>
    </message>
    <message>
        <source>transparency</source>
        <translation>透明度</translation>
    </message>
    <message>
        <source>textures other than base color</source>
        <translation>基础色以外的纹理</translation>
    </message>
    <message>
        <source>material %1</source>
        <translation>材质 %1</translation>
    </message>
    <message>
        <source>image %1</source>
        <translation>图像 %1</translation>
    </message>
    <message>
        <source>meshes outside the default scene</source>
        <translation>默认场景之外的网格</translation>
    </message>
    <message>
        <source>other scenes</source>
        <translation>其他场景</translation>
    </message>
    <message>
        <source>animations</source>
        <translation>动画</translation>
    </message>
    <message>
        <source>skin poses other than the default</source>
        <translation>默认以外的蒙皮姿态</translation>
    </message>
    <message>
        <source>lights</source>
        <translation>光源</translation>
    </message>
    <message>
        <source>material variants</source>
        <translation>材质变体</translation>
    </message>
    <message>
        <source>primitive &quot;mode&quot; is %1, expected 0 to 6</source>
        <translation>图元的“mode”为 %1，应为 0 到 6</translation>
    </message>
    <message>
        <source>primitives with no POSITION</source>
        <translation>没有 POSITION 的图元</translation>
    </message>
    <message>
        <source>morph weights other than the default</source>
        <translation>默认以外的变形权重</translation>
    </message>
    <message>
        <source>unsupported image format; expected PNG, JPEG, WebP, TGA, BMP, GIF, TIFF or PPM</source>
        <translation>不支持的图像格式；应为 PNG、JPEG、WebP、TGA、BMP、GIF、TIFF 或 PPM</translation>
    </message>
    <message>
        <source>the Qt image plugin for %1 is not installed</source>
        <translation>未安装 %1 的 Qt 图像插件</translation>
    </message>
    <message>
        <source>the image data is truncated or corrupt</source>
        <translation>图像数据被截断或已损坏</translation>
    </message>
    <message>
        <source>the image size of %1 × %2 exceeds the limit of %3 pixels</source>
        <translation>图像尺寸 %1 × %2 超过 %3 像素的上限</translation>
    </message>
    <message>
        <source>&quot;vt&quot; or &quot;vn&quot; indices that are out of range</source>
        <translation>越界的“vt”或“vn”索引</translation>
    </message>
    <message>
        <source>the library count exceeds the limit of %1</source>
        <translation>材质库数量超过 %1 的上限</translation>
    </message>
    <message>
        <source>undefined materials</source>
        <translation>未定义的材质</translation>
    </message>
    <message>
        <source>the images exceed the total limit of %1 pixels</source>
        <translation>图像的像素总数超过 %1 的上限</translation>
    </message>
    <message>
        <source>Load textures</source>
        <translation>加载纹理</translation>
    </message>
    <message>
        <source>Loads textures, vertex colors and stored normals. They never change hits or traversal counts.</source>
        <translation>加载纹理、顶点颜色和文件中存储的法线。它们不会改变交点或遍历计数。</translation>
    </message>
    <message>
        <source>Clay</source>
        <translation>白模</translation>
    </message>
    <message>
        <source>Replaces all materials, textures and vertex colors with a uniform gray.</source>
        <translation>用统一的灰色替换所有材质、纹理和顶点颜色。</translation>
    </message>
    <message>
        <source>animation</source>
        <translation>动画</translation>
    </message>
    <message>
        <source>up axis other than +Y or +Z</source>
        <translation>+Y 或 +Z 以外的向上轴</translation>
    </message>
    <message>
        <source>reference to another document, %1</source>
        <translation>对其他文档的引用，%1</translation>
    </message>
    <message>
        <source>non-perspective projection</source>
        <translation>非透视投影</translation>
    </message>
    <message>
        <source>skin with missing joints</source>
        <translation>缺少关节的蒙皮</translation>
    </message>
    <message>
        <source>attribute %1 is &quot;%2&quot;; expected a non-negative 32-bit integer</source>
        <translation>属性 %1 为“%2”；应为非负 32 位整数</translation>
    </message>
    <message>
        <source>&lt;%1&gt; has no input with the semantic %2</source>
        <translation>&lt;%1&gt; 没有语义为 %2 的输入</translation>
    </message>
    <message>
        <source>the root element is &lt;%1&gt;; expected &lt;COLLADA&gt;</source>
        <translation>根元素为 &lt;%1&gt;；应为 &lt;COLLADA&gt;</translation>
    </message>
    <message>
        <source>the accessor has stride %1; expected at least %2</source>
        <translation>访问器的步长为 %1；应至少为 %2</translation>
    </message>
    <message>
        <source>textures</source>
        <translation>纹理</translation>
    </message>
    <message>
        <source>missing values in a matrix</source>
        <translation>矩阵中缺失的值</translation>
    </message>
    <message>
        <source>unexpected end of file in the record %1</source>
        <translation>文件在记录 %1 中意外结束</translation>
    </message>
    <message>
        <source>unknown value type &quot;%1&quot;</source>
        <translation>未知的值类型“%1”</translation>
    </message>
    <message>
        <source>the record %1 has the invalid end offset %2</source>
        <translation>记录 %1 的结束偏移 %2 无效</translation>
    </message>
    <message>
        <source>there is no Objects record; expected an FBX file of version 6000 or later</source>
        <translation>没有 Objects 记录；应为 6000 或更高版本的 FBX 文件</translation>
    </message>
    <message>
        <source>FBX version %1 is not supported; expected 6000 or later</source>
        <translation>不支持 FBX 版本 %1；应为 6000 或更高</translation>
    </message>
    <message>
        <source>dual quaternion skinning</source>
        <translation>对偶四元数蒙皮</translation>
    </message>
    <message>
        <source>unexpected end of file; expected a Connections record</source>
        <translation>文件意外结束；应有 Connections 记录</translation>
    </message>
    <message>
        <source>%1 results in a matrix that is not finite</source>
        <translation>%1 得到的矩阵含有非有限值</translation>
    </message>
    <message>
        <source>%1End has no matching %1Begin</source>
        <translation>%1End 没有匹配的 %1Begin</translation>
    </message>
    <message>
        <source>unexpected end of file; expected %1End</source>
        <translation>文件意外结束；应有 %1End</translation>
    </message>
    <message>
        <source>unterminated string</source>
        <translation>字符串未结束</translation>
    </message>
    <message>
        <source>unexpected end of file in a directive</source>
        <translation>文件在指令中意外结束</translation>
    </message>
    <message>
        <source>unexpected token &quot;%1&quot;; expected a quoted string</source>
        <translation>意外的标记“%1”；应为带引号的字符串</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a parameter declaration; expected a type and a name</source>
        <translation>“%1”不是参数声明；应为类型和名称</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a pbrt directive</source>
        <translation>“%1”不是 pbrt 指令</translation>
    </message>
    <message>
        <source>camera roll</source>
        <translation>相机滚转</translation>
    </message>
    <message>
        <source>the count of included files and PLY files exceeds the limit of %1</source>
        <translation>包含文件和 PLY 文件的数量超过上限 %1</translation>
    </message>
    <message>
        <source>the total size of the included files and PLY files exceeds the limit of %1 MiB</source>
        <translation>包含文件和 PLY 文件的总大小超过上限 %1 MiB</translation>
    </message>
    <message>
        <source>&quot;%1&quot; includes itself</source>
        <translation>“%1”包含了自身</translation>
    </message>
    <message>
        <source>the include depth exceeds the limit of %1</source>
        <translation>包含深度超过上限 %1</translation>
    </message>
    <message>
        <source>participating media</source>
        <translation>参与介质</translation>
    </message>
    <message>
        <source>%1 is not allowed inside an object definition</source>
        <translation>对象定义内不允许使用 %1</translation>
    </message>
    <message>
        <source>the shape %1 has no parameter &quot;%2&quot;</source>
        <translation>形状 %1 缺少参数“%2”</translation>
    </message>
    <message>
        <source>parameter &quot;levels&quot; is %1; expected 0 to %2</source>
        <translation>参数“levels”为 %1；应为 0 到 %2</translation>
    </message>
    <message>
        <source>boundary of a medium</source>
        <translation>介质边界</translation>
    </message>
    <message>
        <source>non-planar bilinear patch</source>
        <translation>非平面双线性曲面片</translation>
    </message>
    <message>
        <source>parameter &quot;%1&quot; is %2; expected a finite number</source>
        <translation>参数“%1”为 %2；应为有限数</translation>
    </message>
    <message>
        <source>unknown unit &quot;%1&quot;; expected micron, millimeter, centimeter, inch, foot or meter</source>
        <translation>未知单位“%1”；应为 micron、millimeter、centimeter、inch、foot 或 meter</translation>
    </message>
    <message>
        <source>the package has no 3D model relationship in _rels/.rels</source>
        <translation>包的 _rels/.rels 中没有 3D 模型关系</translation>
    </message>
    <message>
        <source>the line has more than 9 values; expected the 9 coordinates of a triangle</source>
        <translation>该行多于 9 个值；应为一个三角形的 9 个坐标</translation>
    </message>
    <message>
        <source>unexpected data after the terminating line of 999s</source>
        <translation>由 999 组成的结束行之后有多余数据</translation>
    </message>
    <message>
        <source>&lt;%1&gt; has no &lt;%2&gt; element</source>
        <translation>&lt;%1&gt; 没有 &lt;%2&gt; 元素</translation>
    </message>
    <message>
        <source>the header has no column %1</source>
        <translation>表头缺少列 %1</translation>
    </message>
    <message>
        <source>%1; unknown columns: %2</source>
        <translation>%1；未知列：%2</translation>
    </message>
    <message>
        <source>Unknown ray columns ignored: %1</source>
        <translation>已忽略未知的光线列：%1</translation>
    </message>
    <message>
        <source>a polygon with holes is too complex to triangulate; export it as triangles</source>
        <translation>带孔多边形过于复杂，无法三角化；请导出为三角形</translation>
    </message>
    <message>
        <source>a polygon with holes has a vertex that is not finite</source>
        <translation>带孔多边形含有非有限的顶点</translation>
    </message>
    <message>
        <source>cameras beyond the first %1</source>
        <translation>前 %1 个之后的相机</translation>
    </message>
    <message>
        <source>camera with no geometry in view</source>
        <translation>视野内没有几何体的相机</translation>
    </message>
    <message>
        <source>%1 images are not supported</source>
        <translation>不支持 %1 图像</translation>
    </message>
    <message>
        <source>--size: got &quot;%1&quot;, expected WxH, such as 800x600.</source>
        <translation>--size：收到“%1”，应为 WxH，例如 800x600。</translation>
    </message>
    <message>
        <source>The image size in pixels. Automatic is the square root of the ray count.</source>
        <translation>图像尺寸，以像素计。自动为光线数的平方根。</translation>
    </message>
    <message>
        <source>Uses the file&apos;s camera, or the viewpoint that shows the most detail.</source>
        <translation>使用文件中的相机，或能看到最多细节的视点。</translation>
    </message>
    <message>
        <source>The axis that points up. If the file declares none, an automatic camera estimates it.</source>
        <translation>朝上的轴。若文件未声明，自动相机会进行估计。</translation>
    </message>
    <message>
        <source>Bookmark %1</source>
        <translation>书签 %1</translation>
    </message>
    <message>
        <source>Camera %1</source>
        <translation>相机 %1</translation>
    </message>
    <message>
        <source>Interior %1</source>
        <translation>内部 %1</translation>
    </message>
    <message>
        <source>Exterior</source>
        <translation>外部</translation>
    </message>
    <message>
        <source>Add Bookmark</source>
        <translation>添加书签</translation>
    </message>
    <message>
        <source>Saves this viewpoint in the graph, as a Camera node that you can rename.</source>
        <translation>将此视点保存在节点图中，成为可重命名的相机节点。</translation>
    </message>
    <message>
        <source>Remove Bookmark</source>
        <translation>移除书签</translation>
    </message>
    <message>
        <source>Cameras</source>
        <translation>相机</translation>
    </message>
    <message>
        <source>Turn Upright</source>
        <translation>摆正</translation>
    </message>
    <message>
        <source>Exchanges Y and Z as the up axis, for a model that lies on its side.</source>
        <translation>在 Y 与 Z 之间切换朝上的轴，用于侧躺的模型。</translation>
    </message>
    <message>
        <source>SAH cost, % of the level&apos;s max</source>
        <translation>SAH 代价（占本层最大值的 %）</translation>
    </message>
    <message>
        <source>Child</source>
        <translation>子节点</translation>
    </message>
    <message>
        <source>Cells do not overlap</source>
        <translation>单元互不重叠</translation>
    </message>
    <message>
        <source>Sibling overlap at level %1</source>
        <translation>第 %1 层的兄弟节点重叠</translation>
    </message>
    <message>
        <source>X-ray cutaway</source>
        <translation>透视剖切</translation>
    </message>
    <message>
        <source>Hides the geometry between the camera and the subject: the selected tree node, or the scene&apos;s detail.</source>
        <translation>隐藏相机与主体之间的几何体；主体是选中的树节点，或场景的细节部分。</translation>
    </message>
    <message>
        <source>On while a closed interior is seen from outside with the top levels of its tree.</source>
        <translation>从外部观察封闭室内场景及其树的顶层时开启。</translation>
    </message>
    <message>
        <source>On</source>
        <translation>开</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>Cutaway depth</source>
        <translation>剖切深度</translation>
    </message>
    <message>
        <source>The fraction of the triangles that is hidden on each side that faces the camera.</source>
        <translation>朝向相机的每一侧所隐藏的三角形比例。</translation>
    </message>
    <message>
        <source>Draws the AABBs of a tree over a view, level by level.</source>
        <translation>在视图上逐层绘制树的 AABB。</translation>
    </message>
    <message>
        <source>Color by</source>
        <translation>着色依据</translation>
    </message>
    <message>
        <source>What the color of an AABB shows.</source>
        <translation>AABB 的颜色所表示的内容。</translation>
    </message>
    <message>
        <source>Sibling</source>
        <translation>兄弟节点</translation>
    </message>
    <message>
        <source>The node&apos;s index among the children of its parent.</source>
        <translation>该节点在其父节点的子节点中的索引。</translation>
    </message>
    <message>
        <source>The SAH cost of the node&apos;s subtree, relative to the costliest subtree of its level.</source>
        <translation>该节点子树的 SAH 代价，相对于同层代价最高的子树。</translation>
    </message>
    <message>
        <source>Translucent faces</source>
        <translation>半透明面</translation>
    </message>
    <message>
        <source>Fills the deepest AABBs that are drawn.</source>
        <translation>填充所绘制的最深层 AABB。</translation>
    </message>
    <message>
        <source>Face opacity</source>
        <translation>面的不透明度</translation>
    </message>
    <message>
        <source>The opacity of one AABB.</source>
        <translation>单个 AABB 的不透明度。</translation>
    </message>
    <message>
        <source>Highlight sibling overlap</source>
        <translation>高亮兄弟节点重叠</translation>
    </message>
    <message>
        <source>Fills the intersections of sibling AABBs at the deepest level that is drawn.</source>
        <translation>填充所绘制的最深层中兄弟节点 AABB 的交集。</translation>
    </message>
    <message>
        <source>Fade render</source>
        <translation>淡化渲染</translation>
    </message>
    <message>
        <source>Toggle X-Ray Cutaway</source>
        <translation>切换透视剖切</translation>
    </message>
    <message>
        <source>vertex and face attributes</source>
        <translation>顶点和面的属性</translation>
    </message>
    <message>
        <source>undefined material &quot;%1&quot;</source>
        <translation>未定义的材质“%1”</translation>
    </message>
    <message>
        <source>How far the render under the lines is blended toward a flat color. A heatmap is never faded.</source>
        <translation>线条下方的渲染图像向单一颜色混合的程度。热力图不会被淡化。</translation>
    </message>
    <message>
        <source>Isolated</source>
        <translation>单独显示</translation>
    </message>
    <message>
        <source>If any is selected, all other objects are excluded too.</source>
        <translation>若有选择，则其余物体也全部排除。</translation>
    </message>
    <message>
        <source>By object</source>
        <translation>按物体</translation>
    </message>
    <message>
        <source>One color per object of the scene.</source>
        <translation>场景中每个物体一种颜色。</translation>
    </message>
    <message>
        <source>Hide Selected Objects</source>
        <translation>隐藏所选物体</translation>
    </message>
    <message>
        <source>Show Selected Objects</source>
        <translation>显示所选物体</translation>
    </message>
    <message>
        <source>Show All Objects</source>
        <translation>显示全部物体</translation>
    </message>
    <message>
        <source>Isolate Selected Objects</source>
        <translation>单独显示所选物体</translation>
    </message>
    <message>
        <source>Objects cannot be hidden from an imported tree. Add a BVH or KD-Tree node.</source>
        <translation>无法隐藏导入的树中的物体。请添加 BVH 或 KD 树节点。</translation>
    </message>
    <message>
        <source>At least one object must stay visible.</source>
        <translation>至少要有一个物体保持可见。</translation>
    </message>
    <message>
        <source>Click to hide or show; Ctrl+click to isolate.</source>
        <translation>单击以隐藏或显示；Ctrl+单击以单独显示。</translation>
    </message>
    <message>
        <source>Search objects</source>
        <translation>搜索物体</translation>
    </message>
    <message>
        <source>Select All Listed</source>
        <translation>全选所列物体</translation>
    </message>
    <message>
        <source>Select Next</source>
        <translation>选择下一个</translation>
    </message>
    <message>
        <source>Select Previous</source>
        <translation>选择上一个</translation>
    </message>
    <message>
        <source>Select; double-click to frame</source>
        <translation>选择；双击以框显</translation>
    </message>
    <message>
        <source>Hide</source>
        <translation>隐藏</translation>
    </message>
    <message>
        <source>Link a mesh to a BVH or KD-Tree node to list its objects.</source>
        <translation>将网格连接到 BVH 或 KD 树节点，即可列出其中的物体。</translation>
    </message>
    <message>
        <source>Objects: %1</source>
        <translation>物体：%1</translation>
    </message>
    <message>
        <source>Matches: %1</source>
        <translation>匹配：%1</translation>
    </message>
    <message>
        <source>Hidden: %1</source>
        <translation>已隐藏：%1</translation>
    </message>
    <message>
        <source>Hidden: %1 (isolating)</source>
        <translation>已隐藏：%1（正在单独显示）</translation>
    </message>
    <message>
        <source>No object matches &quot;%1&quot;.</source>
        <translation>没有与“%1”匹配的物体。</translation>
    </message>
    <message>
        <source>Click to select an object, drag to orbit</source>
        <translation>单击选择物体，拖动以环绕</translation>
    </message>
    <message>
        <source>Extend the selection, or pan</source>
        <translation>加选或平移</translation>
    </message>
    <message>
        <source>Click Selects Only Objects</source>
        <translation>单击仅选择物体</translation>
    </message>
    <message>
        <source>Outliner</source>
        <translation>大纲视图</translation>
    </message>
    <message>
        <source>%1 raises the cost.</source>
        <translation>%1 使代价升高。</translation>
    </message>
    <message>
        <source>Oversized leaves: %1 ends the recursion too early.</source>
        <translation>叶节点过大：%1 使递归过早终止。</translation>
    </message>
    <message>
        <source>Needless depth: %1 ends the recursion too late.</source>
        <translation>深度多余：%1 使递归过晚终止。</translation>
    </message>
    <message>
        <source>%1 = %2</source>
        <translation>%1 = %2</translation>
    </message>
    <message>
        <source>Set %1 to %2</source>
        <translation>将“%1”设为 %2</translation>
    </message>
    <message>
        <source>Set %1 to Automatic</source>
        <translation>将“%1”设为自动</translation>
    </message>
    <message>
        <source>Set Builder to %1</source>
        <translation>将构建器设为“%1”</translation>
    </message>
    <message>
        <source>%1 chooses costlier splits than %2 on this scene.</source>
        <translation>在此场景中，%1 选出的划分比%2 代价更高。</translation>
    </message>
    <message>
        <source>Refit the AABBs to their contents</source>
        <translation>按内容更新 AABB（Refit）</translation>
    </message>
    <message>
        <source>Remove the redundant references</source>
        <translation>删除冗余引用</translation>
    </message>
    <message>
        <source>Duplicate references: %1 redundant. Check how the partition assigns a triangle that straddles the plane.</source>
        <translation>重复引用：有 %1 个是冗余的。请检查划分如何分配跨越平面的三角形。</translation>
    </message>
    <message>
        <source>Split the leaves of more than %1 triangles</source>
        <translation>划分超过 %1 个三角形的叶节点</translation>
    </message>
    <message>
        <source>A smaller leaf size would lower the cost.</source>
        <translation>减小叶节点大小可以降低代价。</translation>
    </message>
    <message>
        <source>Collapse the redundant nodes</source>
        <translation>折叠冗余节点</translation>
    </message>
    <message>
        <source>Needless depth: down to level %2, the split separates nothing or costs more than a leaf in %1 nodes. Check the termination criterion.</source>
        <translation>深度多余：%1 个节点没有分开任何内容，或代价高于叶节点，最深到第 %2 层。请检查终止条件。</translation>
    </message>
    <message>
        <source>Rebuild as %1</source>
        <translation>重建为 %1</translation>
    </message>
    <message>
        <source>Oversized leaves: %1 with up to %2 triangles, at level %3. The max depth is probably too low.</source>
        <translation>叶节点过大：%1 个叶节点最多含 %2 个三角形，且位于第 %3 层。最大深度可能过低。</translation>
    </message>
    <message>
        <source>Oversized leaves: %1 with up to %2 triangles. Check the leaf size, and the case in which a partition leaves one side empty.</source>
        <translation>叶节点过大：%1 个叶节点最多含 %2 个三角形。请检查叶节点大小，以及划分后一侧为空的情形。</translation>
    </message>
    <message>
        <source>The split of node %1, at level %2, causes most of the excess cost.</source>
        <translation>多余代价主要来自第 %2 层节点 %1 的划分。</translation>
    </message>
    <message>
        <source>Rebuild the subtree of node %1</source>
        <translation>重建节点 %1 的子树</translation>
    </message>
    <message>
        <source>Levels 0 to %1 cause %2% of the excess cost.</source>
        <translation>第 0 至 %1 层造成了 %2% 的多余代价。</translation>
    </message>
    <message>
        <source>Most of the excess cost is below level %1.</source>
        <translation>多余代价主要位于第 %1 层以下。</translation>
    </message>
    <message>
        <source>%1 (gain over %2)</source>
        <translation>%1（相对于 %2 的收益）</translation>
    </message>
    <message>
        <source>Loose AABBs: no max is below 0. Bounds max is probably initialized to 0 or FLT_MIN instead of -FLT_MAX.</source>
        <translation>AABB 过松：所有最大值都不低于 0。包围盒最大值可能被初始化为 0 或 FLT_MIN，而不是 -FLT_MAX。</translation>
    </message>
    <message>
        <source>Loose AABBs: no min is above 0. Bounds min is probably initialized to 0 instead of FLT_MAX.</source>
        <translation>AABB 过松：所有最小值都不高于 0。包围盒最小值可能被初始化为 0，而不是 FLT_MAX。</translation>
    </message>
    <message>
        <source>Loose AABBs: they extend to the origin. Bounds are probably initialized to 0 instead of empty.</source>
        <translation>AABB 过松：它们都延伸到原点。包围盒可能被初始化为 0，而不是空盒。</translation>
    </message>
    <message>
        <source>Loose AABBs: they keep the sides of their parents. Bounds are probably not recomputed after a split.</source>
        <translation>AABB 过松：它们沿用了父节点的边界。划分后可能没有重新计算包围盒。</translation>
    </message>
    <message>
        <source>Loose AABBs: they are padded by %1 on each side.</source>
        <translation>AABB 过松：每侧多出 %1。</translation>
    </message>
    <message>
        <source>Loose AABBs: they are padded by %1% of their size on each side.</source>
        <translation>AABB 过松：每侧多出其尺寸的 %1%。</translation>
    </message>
    <message>
        <source>Loose AABBs: they exceed their contents only on the %1 axis.</source>
        <translation>AABB 过松：仅在 %1 轴上超出其内容。</translation>
    </message>
    <message>
        <source>Loose AABBs: they are larger than their contents.</source>
        <translation>AABB 过松：它们大于其内容。</translation>
    </message>
    <message>
        <source>Outliers in %1 (%2) make the scene&apos;s bounds %3 times as wide.</source>
        <translation>%1 中的离群三角形（%2）使场景包围盒的宽度变为 %3 倍。</translation>
    </message>
    <message>
        <source>Remove the outliers</source>
        <translation>删除离群三角形</translation>
    </message>
    <message>
        <source>Stacked duplicates in %1 (%2) coincide with other triangles.</source>
        <translation>%1 中的重叠副本（%2）与其他三角形完全重合。</translation>
    </message>
    <message>
        <source>Remove the duplicate triangles</source>
        <translation>删除重复三角形</translation>
    </message>
    <message>
        <source>Build an SBVH</source>
        <translation>构建 SBVH</translation>
    </message>
    <message>
        <source>Siblings overlap around the long triangles in %1 (%2).</source>
        <translation>长三角形（%2）周围的兄弟节点重叠，涉及 %1。</translation>
    </message>
    <message>
        <source>Split these slivers into edges of at most %1</source>
        <translation>将这些细长三角形划分为边长至多 %1</translation>
    </message>
    <message>
        <source>Split the edges longer than %1</source>
        <translation>划分长于 %1 的边</translation>
    </message>
    <message>
        <source>Slivers in %1 (%2) have large, mostly empty AABBs.</source>
        <translation>%1 中的细长三角形（%2）的 AABB 很大且大部分为空。</translation>
    </message>
    <message>
        <source>Large triangles in %1 (%2) enlarge the nodes that they share with small ones.</source>
        <translation>%1 中的大三角形（%2）撑大了它们与小三角形共用的节点。</translation>
    </message>
    <message>
        <source>the mesh</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>“%1”</source>
        <translation>“%1”</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 个物体</translation>
    </message>
    <message>
        <source>1 triangle</source>
        <translation>1 个三角形</translation>
    </message>
    <message>
        <source>Poor splits: they cost more than those of the SAH.</source>
        <translation>划分不佳：其代价高于 SAH 的划分。</translation>
    </message>
    <message>
        <source>Poor splits: in %1% of the nodes, no plane separates the children. The triangles are probably not sorted, or are sorted along an axis on which they coincide.</source>
        <translation>划分不佳：在 %1% 的节点中，没有平面能分开子节点。三角形可能未排序，或沿着它们重合的轴排序。</translation>
    </message>
    <message>
        <source>Unused axis: nodes are never split along %1. Check the axis loop and the choice of the longest axis.</source>
        <translation>未使用的轴：节点从不沿 %1 轴划分。请检查轴循环和最长轴的选择。</translation>
    </message>
    <message>
        <source>Unused axes: nodes are split only along %1. Check that the chosen axis reaches the sort or partition.</source>
        <translation>未使用的轴：节点只沿 %1 轴划分。请检查所选的轴是否传给了排序或划分。</translation>
    </message>
    <message>
        <source>The splits follow Morton codes (LBVH), which costs more than the SAH on this scene.</source>
        <translation>划分遵循 Morton 码（LBVH），在此场景中代价高于 SAH。</translation>
    </message>
    <message>
        <source>Poor splits: only %1% are along the longest axis. Check the comparison of the extents.</source>
        <translation>划分不佳：只有 %1% 沿最长轴。请检查各轴长度的比较。</translation>
    </message>
    <message>
        <source>The splits are at the spatial median, which costs more than the SAH on this scene.</source>
        <translation>划分采用中点切分，在此场景中代价高于 SAH。</translation>
    </message>
    <message>
        <source>The splits are at the object median, which costs more than the SAH on this scene.</source>
        <translation>划分采用中位切分，在此场景中代价高于 SAH。</translation>
    </message>
    <message>
        <source>Poor splits: a typical one puts only %1% of the triangles on one side. Check the areas and counts in the cost function.</source>
        <translation>划分不佳：典型的划分只把 %1% 的三角形分到一侧。请检查代价函数中的面积和数量。</translation>
    </message>
    <message>
        <source>Refit the AABBs, which makes the tree valid</source>
        <translation>更新 AABB（Refit），使树变为有效</translation>
    </message>
    <message>
        <source>Only a BVH or a KD-tree can be edited; the input is of kind &quot;%1&quot;.</source>
        <translation>只能编辑 BVH 或 KD 树；输入的类型是“%1”。</translation>
    </message>
    <message>
        <source>Refit AABBs</source>
        <translation>更新 AABB（Refit）</translation>
    </message>
    <message>
        <source>Remove duplicate references</source>
        <translation>删除重复引用</translation>
    </message>
    <message>
        <source>Split large leaves</source>
        <translation>划分大叶节点</translation>
    </message>
    <message>
        <source>Collapse redundant nodes</source>
        <translation>折叠冗余节点</translation>
    </message>
    <message>
        <source>Rebuild subtree</source>
        <translation>重建子树</translation>
    </message>
    <message>
        <source>Names the causes of each tree&apos;s excess cost, and measures a remedy for each.</source>
        <translation>指出每棵树多余代价的成因，并实测各自的补救措施。</translation>
    </message>
    <message>
        <source>Object Costs</source>
        <translation>物体代价</translation>
    </message>
    <message>
        <source>Divides each tree&apos;s cost among the scene&apos;s objects and triangles.</source>
        <translation>把每棵树的代价分摊到场景的物体和三角形。</translation>
    </message>
    <message>
        <source>Tests are those of the automatic camera&apos;s primary rays.</source>
        <translation>测试次数来自自动相机的主光线。</translation>
    </message>
    <message>
        <source>Split Regret</source>
        <translation>划分遗憾值</translation>
    </message>
    <message>
        <source>Divides each tree&apos;s excess SAH cost over the reference builder among its levels.</source>
        <translation>把每棵树相对参考构建器的多余 SAH 代价分摊到各层。</translation>
    </message>
    <message>
        <source>The number of levels to measure. Each takes about as long as one build.</source>
        <translation>要测量的层数。每层耗时约等于一次构建。</translation>
    </message>
    <message>
        <source>Split regret requires a BVH or a KD-tree; the input is %1.</source>
        <translation>划分遗憾值需要 BVH 或 KD 树；输入是 %1。</translation>
    </message>
    <message>
        <source>Fits each AABB of a BVH to its contents.</source>
        <translation>使 BVH 的每个 AABB 贴合其内容。</translation>
    </message>
    <message>
        <source>Removes the references that no ray needs.</source>
        <translation>删除任何光线都不需要的引用。</translation>
    </message>
    <message>
        <source>Replaces each large leaf by an SAH subtree.</source>
        <translation>把每个大叶节点替换为 SAH 子树。</translation>
    </message>
    <message>
        <source>Removes the nodes that separate nothing, and merges leaves where that is cheaper.</source>
        <translation>删除没有分开任何内容的节点，并在更省代价时合并叶节点。</translation>
    </message>
    <message>
        <source>Replaces one subtree by an SAH subtree over the same triangles.</source>
        <translation>把一棵子树替换为相同三角形上的 SAH 子树。</translation>
    </message>
    <message>
        <source>Split long edges</source>
        <translation>划分长边</translation>
    </message>
    <message>
        <source>Bisects long triangles without changing the surface.</source>
        <translation>二分长三角形，不改变表面。</translation>
    </message>
    <message>
        <source>Remove duplicates</source>
        <translation>删除重复</translation>
    </message>
    <message>
        <source>Keeps the first of the triangles that have the same vertices.</source>
        <translation>顶点相同的三角形只保留第一个。</translation>
    </message>
    <message>
        <source>Remove outliers</source>
        <translation>删除离群三角形</translation>
    </message>
    <message>
        <source>Removes the few triangles that extend far beyond all others.</source>
        <translation>删除远远超出其余三角形的少数三角形。</translation>
    </message>
    <message>
        <source>Repair Tree</source>
        <translation>修复树</translation>
    </message>
    <message>
        <source>Corrects one kind of builder bug in a BVH or KD-tree, and keeps the rest of it.</source>
        <translation>纠正 BVH 或 KD 树中的一类构建器错误，其余部分保持不变。</translation>
    </message>
    <message>
        <source>Operation</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>What is corrected.</source>
        <translation>要纠正的内容。</translation>
    </message>
    <message>
        <source>Max leaf size</source>
        <translation>最大叶节点大小</translation>
    </message>
    <message>
        <source>A leaf with more triangles is rebuilt.</source>
        <translation>三角形更多的叶节点会被重建。</translation>
    </message>
    <message>
        <source>Repair Mesh</source>
        <translation>修复网格</translation>
    </message>
    <message>
        <source>Splits or removes the triangles that raise the cost of a tree.</source>
        <translation>划分或删除使树的代价升高的三角形。</translation>
    </message>
    <message>
        <source>Max edge length</source>
        <translation>最大边长</translation>
    </message>
    <message>
        <source>Longer edges are bisected. In the units of the mesh file.</source>
        <translation>更长的边会被二分。单位与网格文件相同。</translation>
    </message>
    <message>
        <source>The objects whose edges are split. If none is selected, all are.</source>
        <translation>要划分其边的物体。未选择时为全部物体。</translation>
    </message>
    <message>
        <source>Only slivers</source>
        <translation>仅细长三角形</translation>
    </message>
    <message>
        <source>Splits only the triangles whose aspect ratio is above 50.</source>
        <translation>只划分长宽比大于 50 的三角形。</translation>
    </message>
    <message>
        <source>Costs are for rays through the scene&apos;s bounds without its %1 outliers.</source>
        <translation>代价针对穿过场景包围盒（不含 %1 个离群三角形）的光线。</translation>
    </message>
    <message>
        <source>Triangle</source>
        <translation>三角形</translation>
    </message>
    <message>
        <source>The 0-based index in the mesh file.</source>
        <translation>在网格文件中从 0 开始的索引。</translation>
    </message>
    <message>
        <source>The name in the mesh file.</source>
        <translation>在网格文件中的名称。</translation>
    </message>
    <message>
        <source>SAH</source>
        <translation>SAH</translation>
    </message>
    <message>
        <source>The fraction of the tree&apos;s SAH cost. A node&apos;s cost is divided among the triangles below it by the cost of their leaves, and within a leaf by the area of their bounds.</source>
        <translation>占树的 SAH 代价的比例。节点的代价按叶节点代价分摊给其下的三角形，叶节点内按包围盒面积分摊。</translation>
    </message>
    <message>
        <source>The fraction of the tree&apos;s EPO. A node&apos;s overlap with other triangles is divided in the same way as its SAH cost.</source>
        <translation>占树的 EPO 的比例。节点与其他三角形的重叠按与 SAH 代价相同的方式分摊。</translation>
    </message>
    <message>
        <source>Tests</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>The fraction of the rays&apos; ray-triangle tests.</source>
        <translation>占这些光线的光线-三角形测试次数的比例。</translation>
    </message>
    <message>
        <source>The object&apos;s triangle count.</source>
        <translation>该物体的三角形数。</translation>
    </message>
    <message>
        <source>The number of references from leaves.</source>
        <translation>来自叶节点的引用数。</translation>
    </message>
    <message>
        <source>Costliest triangle</source>
        <translation>代价最高的三角形</translation>
    </message>
    <message>
        <source>The object&apos;s triangle with the highest SAH cost.</source>
        <translation>该物体中 SAH 代价最高的三角形。</translation>
    </message>
    <message>
        <source>Longest edge</source>
        <translation>最长边</translation>
    </message>
    <message>
        <source>In the units of the mesh file.</source>
        <translation>单位与网格文件相同。</translation>
    </message>
    <message>
        <source>%1: EPO is estimated from a sample of the triangles.</source>
        <translation>%1：EPO 由三角形样本估计。</translation>
    </message>
    <message>
        <source>SAH cost %1.</source>
        <translation>SAH 代价 %1。</translation>
    </message>
    <message>
        <source>SAH cost %1. This is the reference builder&apos;s tree.</source>
        <translation>SAH 代价 %1。这就是参考构建器的树。</translation>
    </message>
    <message>
        <source>SAH cost %1: %2× that of the reference (%3).</source>
        <translation>SAH 代价 %1：是参考（%3）的 %2 倍。</translation>
    </message>
    <message>
        <source>An identifier of the cause, for scripts.</source>
        <translation>成因的标识符，供脚本使用。</translation>
    </message>
    <message>
        <source>Remedy</source>
        <translation>补救措施</translation>
    </message>
    <message>
        <source>The change that was tried.</source>
        <translation>所尝试的更改。</translation>
    </message>
    <message>
        <source>Gain</source>
        <translation>收益</translation>
    </message>
    <message>
        <source>The reduction of the SAH cost that the remedy achieved.</source>
        <translation>补救措施实现的 SAH 代价降幅。</translation>
    </message>
    <message>
        <source>Ratio to reference</source>
        <translation>与参考之比</translation>
    </message>
    <message>
        <source>The tree&apos;s SAH cost over that of the reference builder.</source>
        <translation>树的 SAH 代价与参考构建器的代价之比。</translation>
    </message>
    <message>
        <source>The indices of the costliest triangles involved.</source>
        <translation>相关三角形中代价最高者的索引。</translation>
    </message>
    <message>
        <source>Cost by object</source>
        <translation>按物体的代价</translation>
    </message>
    <message>
        <source>Costliest triangles</source>
        <translation>代价最高的三角形</translation>
    </message>
    <message>
        <source>Split regret</source>
        <translation>划分遗憾值</translation>
    </message>
    <message>
        <source>The root is level 0.</source>
        <translation>根节点为第 0 层。</translation>
    </message>
    <message>
        <source>The number of nodes at this level.</source>
        <translation>该层的节点数。</translation>
    </message>
    <message>
        <source>Regret</source>
        <translation>遗憾值</translation>
    </message>
    <message>
        <source>The SAH cost that this level&apos;s nodes add to that of the reference builder. It is negative where they are better.</source>
        <translation>该层节点相对参考构建器增加的 SAH 代价。它们更优时为负。</translation>
    </message>
    <message>
        <source>Worst node</source>
        <translation>最差节点</translation>
    </message>
    <message>
        <source>The node of this level with the highest regret.</source>
        <translation>该层中遗憾值最高的节点。</translation>
    </message>
    <message>
        <source>Its regret</source>
        <translation>其遗憾值</translation>
    </message>
    <message>
        <source>The regret of the worst node.</source>
        <translation>最差节点的遗憾值。</translation>
    </message>
    <message>
        <source>%1: the total regret is %2, from an SAH cost of %3 against the reference builder&apos;s %4.</source>
        <translation>%1：总遗憾值为 %2；SAH 代价为 %3，参考构建器为 %4。</translation>
    </message>
    <message>
        <source>%1 Deeper levels account for %2.</source>
        <translation>%1 更深的层占 %2。</translation>
    </message>
    <message>
        <source>A max edge length of %1 could produce more than the limit of %2 triangles.</source>
        <translation>最大边长 %1 可能产生超过上限 %2 个的三角形。</translation>
    </message>
    <message>
        <source>No node outputs the mesh of %1. Link a Mesh File node to its input &quot;mesh&quot;.</source>
        <translation>没有节点输出 %1 的网格。请把网格文件节点连接到其输入“mesh”。</translation>
    </message>
    <message>
        <source>%1 has changed since it was diagnosed.</source>
        <translation>%1 在诊断之后已发生变化。</translation>
    </message>
    <message>
        <source>Measuring remedies…</source>
        <translation>正在实测补救措施…</translation>
    </message>
    <message>
        <source>Each gain was measured by trying its remedy alone.</source>
        <translation>每项收益都是单独尝试其补救措施测得的。</translation>
    </message>
    <message>
        <source>SAH gain</source>
        <translation>SAH 收益</translation>
    </message>
    <message>
        <source>Try It</source>
        <translation>试一试</translation>
    </message>
    <message>
        <source>Applies the remedy as nodes, which takes the SAH cost from %1 to %2. Ctrl+Z undoes it.</source>
        <translation>以节点形式应用补救措施，使 SAH 代价从 %1 变为 %2。按 Ctrl+Z 撤销。</translation>
    </message>
    <message>
        <source>Causes</source>
        <translation>成因</translation>
    </message>
    <message>
        <source>Cost by Object</source>
        <translation>按物体的代价</translation>
    </message>
    <message>
        <source>Tests are those of the selected region&apos;s rays.</source>
        <translation>测试次数来自所选区域的光线。</translation>
    </message>
    <message>
        <source>Tests are those of the camera&apos;s primary rays.</source>
        <translation>测试次数来自相机的主光线。</translation>
    </message>
    <message>
        <source>--aspect requires --position and --target.</source>
        <translation>--aspect 需要同时指定 --position 和 --target。</translation>
    </message>
    <message>
        <source>Rays start at the clipping plane</source>
        <translation>光线从裁剪平面开始</translation>
    </message>
    <message>
        <source>Rays start at the cutaway</source>
        <translation>光线从剖切面开始</translation>
    </message>
    <message>
        <source>the file is truncated: this line ends in %1 NUL bytes</source>
        <translation>文件已被截断：此行以 %1 个 NUL 字节结尾</translation>
    </message>
    <message>
        <source>In degrees, along the shorter axis of the frame.</source>
        <translation>单位为度，沿画框的较短边。</translation>
    </message>
    <message>
        <source>Frame aspect ratio</source>
        <translation>画框宽高比</translation>
    </message>
    <message>
        <source>The width of the frame over its height. A panel of any shape shows the whole frame.</source>
        <translation>画框的宽度与高度之比。任何形状的面板都会显示整个画框。</translation>
    </message>
    <message>
        <source>The file may be truncated; NUL bytes at its end</source>
        <translation>文件可能被截断；末尾的 NUL 字节</translation>
    </message>
    <message>
        <source>The objects that cause the cost: at most ten, costliest first.</source>
        <translation>造成该代价的物体：最多十个，代价高的在前。</translation>
    </message>
    <message>
        <source>This needs a tree whose leaves hold triangles, but the leaves of a TLAS hold instances. Use an Extract BLAS node to work on one mesh&apos;s tree.</source>
        <translation>此功能需要叶节点存放三角形的树，而 TLAS 的叶节点存放的是实例。请用“提取 BLAS”节点处理单个网格的树。</translation>
    </message>
    <message>
        <source>Rebraiding</source>
        <translation>重编织</translation>
    </message>
    <message>
        <source>Opens overlapping instances into at most this many times as many TLAS entries. 1 is off.</source>
        <translation>展开相互重叠的实例，TLAS 条目数至多为实例数的这一倍数。1 表示关闭。</translation>
    </message>
    <message>
        <source>%1, rebraiding ×%2</source>
        <translation>%1，重编织 ×%2</translation>
    </message>
    <message>
        <source>Two-level BVH</source>
        <translation>两级 BVH</translation>
    </message>
    <message>
        <source>%1, TLAS: %2</source>
        <translation>%1，TLAS：%2</translation>
    </message>
    <message>
        <source>%1, BLAS: %2</source>
        <translation>%1，BLAS：%2</translation>
    </message>
    <message>
        <source>%1, objects as instances</source>
        <translation>%1，对象作为实例</translation>
    </message>
    <message>
        <source>%1, BLAS %2</source>
        <translation>%1，BLAS %2</translation>
    </message>
    <message>
        <source>A two-level BVH needs a 3D mesh, but this mesh is 2D.</source>
        <translation>两级 BVH 需要三维网格，而此网格是二维的。</translation>
    </message>
    <message>
        <source>BLAS %1: %2</source>
        <translation>BLAS %1：%2</translation>
    </message>
    <message>
        <source>Instance %1, or a part of its BLAS, is in no leaf of the TLAS.</source>
        <translation>实例 %1 或其 BLAS 的一部分不在 TLAS 的任何叶节点中。</translation>
    </message>
    <message>
        <source>Instance %1 extends %2 outside TLAS node %3.</source>
        <translation>实例 %1 超出 TLAS 节点 %3 达 %2。</translation>
    </message>
    <message>
        <source>Update strategy &quot;%1&quot; changes only the TLAS, but this motion deforms an instance. Move whole instances, or rebuild.</source>
        <translation>更新策略“%1”只改变 TLAS，而此运动会使实例变形。请整体移动实例，或改用重建。</translation>
    </message>
    <message>
        <source>Instances entered</source>
        <translation>进入的实例数</translation>
    </message>
    <message>
        <source>TLAS nodes visited</source>
        <translation>访问的 TLAS 节点数</translation>
    </message>
    <message>
        <source>BLAS nodes visited</source>
        <translation>访问的 BLAS 节点数</translation>
    </message>
    <message>
        <source>Level (BLAS from %1)</source>
        <translation>层级（BLAS 自第 %1 层起）</translation>
    </message>
    <message>
        <source>Two-Level BVH</source>
        <translation>两级 BVH</translation>
    </message>
    <message>
        <source>A top-level BVH (TLAS) over instances, with a bottom-level BVH (BLAS) for each mesh. Leaf size and the other BVH settings apply to the BLASes.</source>
        <translation>以实例为图元的顶层 BVH（TLAS），每个网格各有一个底层 BVH（BLAS）。叶节点大小等 BVH 设置作用于 BLAS。</translation>
    </message>
    <message>
        <source>TLAS builder</source>
        <translation>TLAS 构建器</translation>
    </message>
    <message>
        <source>The algorithm that builds the tree over the instances.</source>
        <translation>在实例之上构建树的算法。</translation>
    </message>
    <message>
        <source>BLAS builder</source>
        <translation>BLAS 构建器</translation>
    </message>
    <message>
        <source>The algorithm that builds the tree of each mesh.</source>
        <translation>为每个网格构建树的算法。</translation>
    </message>
    <message>
        <source>What the leaves of the TLAS hold.</source>
        <translation>TLAS 的叶节点所存放的内容。</translation>
    </message>
    <message>
        <source>From the scene</source>
        <translation>来自场景</translation>
    </message>
    <message>
        <source>The scene&apos;s instances, or its objects if it has none.</source>
        <translation>场景的实例；若没有实例，则为其对象。</translation>
    </message>
    <message>
        <source>One per object</source>
        <translation>每个对象一个</translation>
    </message>
    <message>
        <source>Each object gets a BLAS of its own, in world space.</source>
        <translation>每个对象在世界空间中拥有自己的 BLAS。</translation>
    </message>
    <message>
        <source>Extract BLAS</source>
        <translation>提取 BLAS</translation>
    </message>
    <message>
        <source>One BLAS of a two-level BVH as a tree of its own, in object space.</source>
        <translation>把两级 BVH 的一个 BLAS 作为物体空间中独立的树输出。</translation>
    </message>
    <message>
        <source>BLAS</source>
        <translation>BLAS</translation>
    </message>
    <message>
        <source>Its index, as in the table of BLASes.</source>
        <translation>其索引，与 BLAS 表中的一致。</translation>
    </message>
    <message>
        <source>Each instance drifts over the ground, so a two-level BVH updates only its TLAS.</source>
        <translation>每个实例沿地面漂移，因此两级 BVH 只需更新 TLAS。</translation>
    </message>
    <message>
        <source>In a two-level BVH, how often the ray is transformed into an object space.</source>
        <translation>在两级 BVH 中，光线被变换到物体空间的次数。</translation>
    </message>
    <message>
        <source>In a two-level BVH, the visited nodes of the top level.</source>
        <translation>在两级 BVH 中，访问的顶层节点数。</translation>
    </message>
    <message>
        <source>In a two-level BVH, the visited nodes of all bottom levels.</source>
        <translation>在两级 BVH 中，访问的所有底层节点数。</translation>
    </message>
    <message>
        <source>The counter &quot;%1&quot; needs a two-level BVH, but the tree is &quot;%2&quot;.</source>
        <translation>计数器“%1”需要两级 BVH，而此树是“%2”。</translation>
    </message>
    <message>
        <source>the transform of instance &quot;%1&quot; is not finite</source>
        <translation>实例“%1”的变换不是有限值</translation>
    </message>
    <message>
        <source>the instances would have %1 objects, more than the limit of %2 objects</source>
        <translation>实例将共有 %1 个对象，超过 %2 个对象的上限</translation>
    </message>
    <message>
        <source>A scene that is too large to flatten can hide only whole instances, but the filter hides a part of one.</source>
        <translation>因过大而无法展平的场景只能隐藏完整的实例，而此过滤条件隐藏了某个实例的一部分。</translation>
    </message>
    <message>
        <source>the instances would have at least %1 triangles, more than the limit of %2 triangles</source>
        <translation>实例将至少有 %1 个三角形，超过 %2 个三角形的上限</translation>
    </message>
    <message>
        <source>This needs the scene flattened, but its %1 instances have %2 triangles, and a flattened mesh holds at most %3. Use a Two-Level BVH (tlas), or isolate some objects.</source>
        <translation>此功能需要展平场景，但其 %1 个实例共有 %2 个三角形，而展平的网格至多容纳 %3 个。请使用两级 BVH（tlas），或隔离部分对象。</translation>
    </message>
    <message>
        <source>The mesh has no instances to move. A Scatter node makes some.</source>
        <translation>此网格没有可移动的实例。可用“散布”节点生成实例。</translation>
    </message>
    <message>
        <source>Forest</source>
        <translation>森林</translation>
    </message>
    <message>
        <source>Many instances of five meshes, which a two-level BVH stores once each.</source>
        <translation>五个网格的大量实例；两级 BVH 对每个网格只存储一次。</translation>
    </message>
    <message>
        <source>BLAS %1 does not exist; expected 0 to %2.</source>
        <translation>BLAS %1 不存在；应为 0 到 %2。</translation>
    </message>
    <message>
        <source>TLAS entries</source>
        <translation>TLAS 条目数</translation>
    </message>
    <message>
        <source>Instance</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>%1, with BLAS %2</source>
        <translation>%1，使用 BLAS %2</translation>
    </message>
    <message>
        <source>The rays are not one for each pixel of a camera, in row-major order. The Mismatches table lists the wrong ones.</source>
        <translation>这些光线不是按行优先顺序逐像素排列的相机光线。“不一致项”表列出了出错的光线。</translation>
    </message>
    <message>
        <source>Ray %1: %2</source>
        <translation>光线 %1：%2</translation>
    </message>
    <message>
        <source>Match</source>
        <translation>一致</translation>
    </message>
    <message>
        <source>Within rounding</source>
        <translation>在舍入误差内</translation>
    </message>
    <message>
        <source>Leak at an edge</source>
        <translation>从边上漏过</translation>
    </message>
    <message>
        <source>Missed hit</source>
        <translation>漏掉交点</translation>
    </message>
    <message>
        <source>Spurious hit</source>
        <translation>多余交点</translation>
    </message>
    <message>
        <source>Not the closest hit</source>
        <translation>不是最近交点</translation>
    </message>
    <message>
        <source>Wrong triangle</source>
        <translation>三角形错误</translation>
    </message>
    <message>
        <source>Wrong distance</source>
        <translation>距离错误</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is %2, expected %3 to %4</source>
        <translation>“%1”为 %2，应为 %3 到 %4</translation>
    </message>
    <message>
        <source>the file has %1 bytes, but its header requires %2</source>
        <translation>文件有 %1 字节，但文件头要求 %2 字节</translation>
    </message>
    <message>
        <source>the line terminator in the signature was converted; write and copy the file in binary mode</source>
        <translation>文件签名中的换行符已被转换；请以二进制模式写入和复制该文件</translation>
    </message>
    <message>
        <source>&quot;real_size&quot; is %1, expected 4 or 8</source>
        <translation>“real_size”为 %1，应为 4 或 8</translation>
    </message>
    <message>
        <source>&quot;node_count&quot; is 0, expected at least 1</source>
        <translation>“node_count”为 0，应至少为 1</translation>
    </message>
    <message>
        <source>missing header row; expected the columns triangle and t</source>
        <translation>缺少表头；应有 triangle 和 t 两列</translation>
    </message>
    <message>
        <source>Unknown hit columns ignored: %1</source>
        <translation>已忽略未知的交点列：%1</translation>
    </message>
    <message>
        <source>ray %1 has more than one row</source>
        <translation>光线 %1 有多行</translation>
    </message>
    <message>
        <source>%1 rays have no row, and count as misses.</source>
        <translation>%1 条光线没有对应的行，按未命中处理。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not an integer without thousands separators</source>
        <translation>“%1”不是不带千位分隔符的整数</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is out of range, expected 0 to %2</source>
        <translation>“%1”超出范围，应为 0 到 %2</translation>
    </message>
    <message>
        <source>The hit table has no header; its columns are read as triangle and t.</source>
        <translation>交点表没有表头；两列按 triangle 和 t 读取。</translation>
    </message>
    <message>
        <source>A BVH or KD-tree, as JSON or binary.</source>
        <translation>JSON 或二进制格式的 BVH 或 KD 树。</translation>
    </message>
    <message>
        <source>Hit File</source>
        <translation>交点文件</translation>
    </message>
    <message>
        <source>Compares the hits of your own traversal with the exact ones, shows the wrong pixels, and names the known bug that reproduces them.</source>
        <translation>将你自己的遍历得到的交点与精确交点比较，显示出错的像素，并指出能复现这些结果的已知错误。</translation>
    </message>
    <message>
        <source>A table with the columns triangle and t, and a row for each ray.</source>
        <translation>含 triangle 和 t 两列的表，每条光线一行。</translation>
    </message>
    <message>
        <source>Any hit</source>
        <translation>任意交点</translation>
    </message>
    <message>
        <source>Compares only hit or miss, as for shadow rays.</source>
        <translation>只比较是否命中，适用于阴影光线。</translation>
    </message>
    <message>
        <source>Mismatches</source>
        <translation>不一致项</translation>
    </message>
    <message>
        <source>Writes a tree&apos;s nodes as JSON or binary, on request.</source>
        <translation>按需将树的节点写为 JSON 或二进制文件。</translation>
    </message>
    <message>
        <source>The traversal is correct, but the tree is invalid. Verify lists its errors.</source>
        <translation>遍历正确，但树无效。“验证”节点会列出其错误。</translation>
    </message>
    <message>
        <source>Triangles are hit from one side only. Accept a determinant of either sign.</source>
        <translation>三角形只能从一侧命中。应同时接受正负行列式。</translation>
    </message>
    <message>
        <source>The triangle test rejects a determinant below a constant, and so small triangles. Reject only 0.</source>
        <translation>三角形求交拒绝了小于某常数的行列式，因而漏掉小三角形。应只拒绝 0。</translation>
    </message>
    <message>
        <source>Hits with t below a constant are rejected. Compare t with the ray&apos;s tmin.</source>
        <translation>t 小于某常数的交点被拒绝。应将 t 与光线的 tmin 比较。</translation>
    </message>
    <message>
        <source>The slab test uses tNear &lt; tFar, and misses AABBs without thickness. Use &lt;=.</source>
        <translation>Slab 测试使用了 tNear &lt; tFar，会漏掉厚度为零的 AABB。应使用 &lt;=。</translation>
    </message>
    <message>
        <source>The traversal returns the first hit that it finds. Continue, and keep the closest.</source>
        <translation>遍历返回了最先找到的交点。应继续遍历并保留最近交点。</translation>
    </message>
    <message>
        <source>Each hit overwrites the previous one. Keep a hit only if its t is smaller.</source>
        <translation>每个交点都覆盖了前一个。应只在 t 更小时保留。</translation>
    </message>
    <message>
        <source>The near and far sides are not exchanged where the direction is negative. Order them by its sign.</source>
        <translation>方向为负时没有交换近侧和远侧。应按方向的符号排序。</translation>
    </message>
    <message>
        <source>Hits behind the ray&apos;s origin are accepted. Require t &gt; 0.</source>
        <translation>接受了光线起点后方的交点。应要求 t &gt; 0。</translation>
    </message>
    <message>
        <source>Hits beyond the ray&apos;s tmax are accepted. Start the closest t at tmax.</source>
        <translation>接受了超过光线 tmax 的交点。最近的 t 应初始化为 tmax。</translation>
    </message>
    <message>
        <source>The hits are correct, but triangles are numbered from 1. Number them from 0.</source>
        <translation>交点正确，但三角形从 1 开始编号。应从 0 开始。</translation>
    </message>
    <message>
        <source>The hits are correct, but t is for a normalized direction. Divide it by the direction&apos;s length.</source>
        <translation>交点正确，但 t 对应归一化后的方向。应除以方向的长度。</translation>
    </message>
    <message>
        <source>The hits are correct, but the counts are those of AABBs padded by a constant.</source>
        <translation>交点正确，但计数与按常数扩大的 AABB 一致。</translation>
    </message>
    <message>
        <source>The traversal stack drops nodes on overflow. Give it an entry for each level of the tree.</source>
        <translation>遍历栈溢出时丢弃了节点。应为树的每一层留一个栈项。</translation>
    </message>
    <message>
        <source>The hits are correct, but the counts are those of a builder that splits coincident centroids down to the max depth.</source>
        <translation>交点正确，但计数与把重合质心一直划分到最大深度的构建器一致。</translation>
    </message>
    <message>
        <source>Hits before the ray&apos;s tmin are accepted, so a ray hits the surface that it starts on. Require t &gt; tmin.</source>
        <translation>接受了光线 tmin 之前的交点，因此光线会命中其起点所在的表面。应要求 t &gt; tmin。</translation>
    </message>
    <message>
        <source>All %1 hits match.</source>
        <translation>全部 %1 个交点一致。</translation>
    </message>
    <message>
        <source>No known bug reproduces the table. Some depend on the tree, so use the one that was traversed.</source>
        <translation>没有已知错误能复现此表。部分错误与树有关，请使用实际遍历的那棵树。</translation>
    </message>
    <message>
        <source>Several bugs reproduce the table: %1. Random rays may tell them apart.</source>
        <translation>多个错误都能复现此表：%1。随机光线或许能区分它们。</translation>
    </message>
    <message>
        <source>%1 Fitted threshold: %2.</source>
        <translation>%1拟合的阈值：%2。</translation>
    </message>
    <message>
        <source>Hit comparison</source>
        <translation>交点比较</translation>
    </message>
    <message>
        <source>The tree in which the bugs were simulated.</source>
        <translation>用于模拟各种错误的树。</translation>
    </message>
    <message>
        <source>Likely cause</source>
        <translation>可能原因</translation>
    </message>
    <message>
        <source>The only known bug that reproduces every row of the table, or unknown.</source>
        <translation>唯一能复现表中每一行的已知错误，否则为 unknown。</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>The bug&apos;s constant: the roundest value that reproduces the table.</source>
        <translation>该错误的常数：能复现此表且有效数字最少的值。</translation>
    </message>
    <message>
        <source>Min threshold</source>
        <translation>阈值下限</translation>
    </message>
    <message>
        <source>Max threshold</source>
        <translation>阈值上限</translation>
    </message>
    <message>
        <source>Rays whose hit differs from the exact one by more than rounding.</source>
        <translation>交点与精确交点之差超过舍入误差的光线。</translation>
    </message>
    <message>
        <source>Mismatch</source>
        <translation>不一致类型</translation>
    </message>
    <message>
        <source>Reported triangle</source>
        <translation>报告的三角形</translation>
    </message>
    <message>
        <source>Reported t</source>
        <translation>报告的 t</translation>
    </message>
    <message>
        <source>Expected triangle</source>
        <translation>预期的三角形</translation>
    </message>
    <message>
        <source>Expected t</source>
        <translation>预期的 t</translation>
    </message>
    <message>
        <source>The first %1 of %2 mismatches.</source>
        <translation>%2 个不一致项中的前 %1 个。</translation>
    </message>
    <message>
        <source>Save Camera Rays…</source>
        <translation>保存相机光线…</translation>
    </message>
    <message>
        <source>Writes a ray for each pixel, for your own traversal to trace.</source>
        <translation>为每个像素写出一条光线，供你自己的遍历追踪。</translation>
    </message>
    <message>
        <source>Check Hit Table…</source>
        <translation>检查交点表…</translation>
    </message>
    <message>
        <source>Hit table</source>
        <translation>交点表</translation>
    </message>
    <message>
        <source>Compares your traversal&apos;s hits with the exact ones, and names its bug.</source>
        <translation>将你的遍历得到的交点与精确交点比较，并指出其错误。</translation>
    </message>
    <message>
        <source>Rays of the hit table</source>
        <translation>交点表对应的光线</translation>
    </message>
    <message>
        <source>%1 has no hierarchy; expected two trees with nodes.</source>
        <translation>%1 没有层次结构；应为两棵含有节点的树。</translation>
    </message>
    <message>
        <source>SAH cost from %1 to %2 (%3)</source>
        <translation>SAH 代价从 %1 变为 %2（%3）</translation>
    </message>
    <message>
        <source>Show visited</source>
        <translation>显示已访问项</translation>
    </message>
    <message>
        <source>Draws the nodes that the ray visited and the triangles that it tested.</source>
        <translation>绘制光线访问过的节点和求交过的三角形。</translation>
    </message>
    <message>
        <source>Tree Diff</source>
        <translation>树差异</translation>
    </message>
    <message>
        <source>Lists the nodes at which a tree differs from a baseline over the same mesh, with the change in SAH cost that each difference causes.</source>
        <translation>列出一棵树与同一网格上的基准不同的节点，以及每处差异造成的 SAH 代价变化。</translation>
    </message>
    <message>
        <source>The number of differences to list. One more row sums the others.</source>
        <translation>要列出的差异数。另有一行汇总其余差异。</translation>
    </message>
    <message>
        <source>a leaf of %1</source>
        <translation>含 %1 个三角形的叶节点</translation>
    </message>
    <message>
        <source>%1 children</source>
        <translation>%1 个子节点</translation>
    </message>
    <message>
        <source>%1 + %2 along %3</source>
        <translation>沿 %3 轴分为 %1 + %2</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1，位于 %2</translation>
    </message>
    <message>
        <source>The same splits, with different AABBs: %1</source>
        <translation>划分相同而 AABB 不同的节点：%1</translation>
    </message>
    <message>
        <source>From %1 to %2</source>
        <translation>从 %1 到 %2</translation>
    </message>
    <message>
        <source>The node&apos;s number in the changed tree.</source>
        <translation>该节点在更改后的树中的编号。</translation>
    </message>
    <message>
        <source>SAH change</source>
        <translation>SAH 变化</translation>
    </message>
    <message>
        <source>The change that this difference causes, relative to the baseline&apos;s SAH cost.</source>
        <translation>此差异造成的变化，相对于基准的 SAH 代价。</translation>
    </message>
    <message>
        <source>How the baseline and the changed tree divide the node&apos;s triangles.</source>
        <translation>基准和更改后的树如何划分该节点的三角形。</translation>
    </message>
    <message>
        <source>An identifier of the difference, for scripts.</source>
        <translation>差异的标识符，供脚本使用。</translation>
    </message>
    <message>
        <source>Triangle references in the subtree of the changed tree.</source>
        <translation>更改后的树中该子树的三角形引用数。</translation>
    </message>
    <message>
        <source>The SAH cost of the node and its descendants, down to the subtrees that both trees have.</source>
        <translation>该节点及其后代的 SAH 代价，止于两棵树共有的子树。</translation>
    </message>
    <message>
        <source>Baseline SAH</source>
        <translation>基准 SAH</translation>
    </message>
    <message>
        <source>Baseline node</source>
        <translation>基准节点</translation>
    </message>
    <message>
        <source>The node&apos;s number in the baseline.</source>
        <translation>该节点在基准中的编号。</translation>
    </message>
    <message>
        <source>The child index at each level of the changed tree.</source>
        <translation>更改后的树中每一层的子节点索引。</translation>
    </message>
    <message>
        <source>Smaller differences: %1</source>
        <translation>较小的差异：%1</translation>
    </message>
    <message>
        <source>%1 and %3 have the same nodes, with SAH cost %2.</source>
        <translation>%1 与 %3 的节点相同，SAH 代价为 %2。</translation>
    </message>
    <message>
        <source>From %1 (SAH cost %2) to %3 (SAH cost %4): %5.</source>
        <translation>从 %1（SAH 代价 %2）到 %3（SAH 代价 %4）：%5。</translation>
    </message>
    <message>
        <source>Excess</source>
        <translation>超出量</translation>
    </message>
    <message>
        <source>Node visits and triangle tests per ray here: the region&apos;s minus the image&apos;s.</source>
        <translation>每条光线在此处的节点访问和三角形求交次数：区域的值减去整幅图像的值。</translation>
    </message>
    <message>
        <source>Region</source>
        <translation>区域</translation>
    </message>
    <message>
        <source>Node visits and triangle tests here, per ray of the region.</source>
        <translation>区域内每条光线在此处的节点访问和三角形求交次数。</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Node visits and triangle tests here, per ray of the whole image.</source>
        <translation>整幅图像的每条光线在此处的节点访问和三角形求交次数。</translation>
    </message>
    <message>
        <source>No ray of the region enters the tree.</source>
        <translation>区域内没有光线进入这棵树。</translation>
    </message>
    <message>
        <source>Region of %1 rays: cost %2 from the image&apos;s mean.
Nodes visited: %3 (image %4)
Triangles tested: %5 (image %6)</source>
        <translation>含 %1 条光线的区域：代价相对图像均值 %2。
访问的节点：%3（图像 %4）
求交的三角形：%5（图像 %6）</translation>
    </message>
    <message>
        <source>Excess by subtree</source>
        <translation>按子树的超出量</translation>
    </message>
    <message>
        <source>Subtree</source>
        <translation>子树</translation>
    </message>
    <message>
        <source>The subtree&apos;s root and its level.</source>
        <translation>子树的根节点及其所在层。</translation>
    </message>
    <message>
        <source>%1, level %2</source>
        <translation>%1，第 %2 层</translation>
    </message>
    <message>
        <source>Main object</source>
        <translation>主要物体</translation>
    </message>
    <message>
        <source>The object in the subtree that costs the region most.</source>
        <translation>该子树中使区域代价最高的物体。</translation>
    </message>
    <message>
        <source>Excess by object</source>
        <translation>按物体的超出量</translation>
    </message>
    <message>
        <source>Pinned the baseline. Statistics and heatmap means now show changes from it.</source>
        <translation>已固定基准。统计和热力图均值现在会显示相对于它的变化。</translation>
    </message>
    <message>
        <source>Pin Baseline</source>
        <translation>固定基准</translation>
    </message>
    <message>
        <source>Keeps the current trees, to show how later edits and reloads change their numbers.</source>
        <translation>保留当前的树，以显示之后的编辑和重新加载如何改变其数值。</translation>
    </message>
    <message>
        <source>Unpin Baseline</source>
        <translation>取消固定基准</translation>
    </message>
    <message>
        <source>Add Tree Diff</source>
        <translation>添加树差异</translation>
    </message>
    <message>
        <source>SAH cost %1: %2 from the baseline&apos;s %3</source>
        <translation>SAH 代价 %1：相对基准的 %3 变化 %2</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Its number, and when it was built or loaded.</source>
        <translation>其编号，以及构建或加载的时间。</translation>
    </message>
    <message>
        <source>Change</source>
        <comment>in a number</comment>
        <translation>变化</translation>
    </message>
    <message>
        <source>The change in SAH cost from the baseline.</source>
        <translation>SAH 代价相对于基准的变化。</translation>
    </message>
    <message>
        <source>The change in SAH cost from the previous version.</source>
        <translation>SAH 代价相对于上一版本的变化。</translation>
    </message>
    <message>
        <source>Errors</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>The number of validation errors.</source>
        <translation>验证错误的数量。</translation>
    </message>
    <message>
        <source>Versions</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Differences</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Pin the version as the baseline</source>
        <translation>将该版本固定为基准</translation>
    </message>
    <message>
        <source>Edit or reload the tree to see where it differs from the baseline, or from its previous version.</source>
        <translation>编辑或重新加载这棵树，即可查看它与基准或上一版本的差异。</translation>
    </message>
    <message>
        <source>Show Visited Nodes</source>
        <translation>显示已访问的节点</translation>
    </message>
    <message>
        <source>Right: the same hit as brute force</source>
        <translation>正确：交点与暴力求交相同</translation>
    </message>
    <message>
        <source>Wrong: brute force hits nothing</source>
        <translation>错误：暴力求交没有交点</translation>
    </message>
    <message>
        <source>Wrong: brute force hits triangle %1 at t = %2</source>
        <translation>错误：暴力求交在 t = %2 处命中三角形 %1</translation>
    </message>
    <message>
        <source>Subtree %1</source>
        <translation>子树 %1</translation>
    </message>
    <message>
        <source>Outside these subtrees</source>
        <translation>这些子树之外</translation>
    </message>
    <message>
        <source>Triangle %1, hit</source>
        <translation>三角形 %1，命中</translation>
    </message>
    <message>
        <source>Triangle %1</source>
        <translation>三角形 %1</translation>
    </message>
    <message>
        <source>Leaf %1</source>
        <translation>叶节点 %1</translation>
    </message>
    <message>
        <source>Visits by Subtree</source>
        <translation>按子树的访问</translation>
    </message>
    <message>
        <source>Tests by Object</source>
        <translation>按物体的求交</translation>
    </message>
    <message>
        <source>Tests</source>
        <comment>of triangles</comment>
        <translation>求交</translation>
    </message>
    <message>
        <source>Wasted</source>
        <translation>无效</translation>
    </message>
    <message>
        <source>Visited nodes that are not on the path to the hit, plus tests of other triangles than the hit.</source>
        <translation>不在通往交点的路径上的已访问节点数，加上与命中三角形以外的三角形的求交次数。</translation>
    </message>
    <message>
        <source>Only the first %1 steps are listed.</source>
        <translation>仅列出前 %1 步。</translation>
    </message>
    <message>
        <source>Tree Settings</source>
        <translation>树的设置</translation>
    </message>
    <message>
        <source>%1: its baseline, %2, was replaced before Statistics had measured it.</source>
        <translation>%1：其基准 %2 在统计完成测量之前已被替换。</translation>
    </message>
    <message>
        <source>%1: changes are from the baseline, %2.</source>
        <translation>%1：变化相对于基准 %2。</translation>
    </message>
    <message>
        <source>Go to the Hottest Pixel</source>
        <translation>转到代价最高的像素</translation>
    </message>
    <message>
        <source>Selects the ray of the heatmap&apos;s maximum, and the subtree in which it wasted most.</source>
        <translation>选择热力图最大值处的光线，以及它无效遍历最多的子树。</translation>
    </message>
    <message>
        <source>Split each of these meshes into its parts.</source>
        <translation>把这些网格按其组成部分拆开。</translation>
    </message>
    <message>
        <source>Split these meshes into shorter pieces.</source>
        <translation>把这些网格拆成较短的几段。</translation>
    </message>
    <message>
        <source>%1 meshes are used only once and overlap others, so a ray traverses several BLASes for one region. The costliest is instance %2.</source>
        <translation>%1 个网格只使用了一次且与其他网格重叠，光线因而要为同一区域遍历多个 BLAS。代价最高的是实例 %2。</translation>
    </message>
    <message>
        <source>Merge these meshes into one.</source>
        <translation>把这些网格合并为一个。</translation>
    </message>
    <message>
        <source>Merge neighboring instances into one mesh, or move them apart.</source>
        <translation>把相邻的实例合并为一个网格，或把它们移开。</translation>
    </message>
    <message>
        <source>Rebraid into at most %1 times as many entries</source>
        <translation>重编织为至多 %1 倍的条目</translation>
    </message>
    <message>
        <source>Merge all meshes into one BVH</source>
        <translation>把所有网格合并到一个 BVH 中</translation>
    </message>
    <message>
        <source>unsupported tree file version %1; expected version 1, or 2 for the kind &quot;tlas&quot;</source>
        <translation>不支持的树文件版本 %1；应为版本 1，类型为 &quot;tlas&quot; 时可为版本 2</translation>
    </message>
    <message>
        <source>entry %1 is not in the file, which has %2</source>
        <translation>条目 %1 不在文件中；文件共有 %2 个条目</translation>
    </message>
    <message>
        <source>&quot;kind&quot; is &quot;%1&quot;, expected &quot;bvh&quot;, &quot;kd&quot; or &quot;tlas&quot;</source>
        <translation>&quot;kind&quot; 为“%1”，应为 &quot;bvh&quot;、&quot;kd&quot; 或 &quot;tlas&quot;</translation>
    </message>
    <message>
        <source>instance %1 has a BLAS %2 that is not in the file</source>
        <translation>实例 %1 的 BLAS %2 不在文件中</translation>
    </message>
    <message>
        <source>instance %1 shares BLAS %2 with an instance of another mesh</source>
        <translation>实例 %1 与另一网格的实例共用 BLAS %2</translation>
    </message>
    <message>
        <source>no instance has BLAS %1</source>
        <translation>没有实例使用 BLAS %1</translation>
    </message>
    <message>
        <source>entry %1 has an instance or a BLAS node that is not in the tree</source>
        <translation>条目 %1 的实例或 BLAS 节点不在树中</translation>
    </message>
    <message>
        <source>The transform of instance %1 differs from the scene&apos;s.</source>
        <translation>实例 %1 的变换与场景中的不同。</translation>
    </message>
    <message>
        <source>BLAS %1</source>
        <translation>BLAS %1</translation>
    </message>
    <message>
        <source>Instance Costs</source>
        <translation>实例代价</translation>
    </message>
    <message>
        <source>The SAH cost, memory and overlap of each instance and each BLAS of a two-level BVH.</source>
        <translation>两级 BVH 中每个实例和每个 BLAS 的 SAH 代价、内存和重叠。</translation>
    </message>
    <message>
        <source>BLASes</source>
        <translation>BLAS</translation>
    </message>
    <message>
        <source>These are the costliest %1 of %2 rows.</source>
        <translation>这是 %2 行中代价最高的 %1 行。</translation>
    </message>
    <message>
        <source>BLAS memory</source>
        <translation>BLAS 内存</translation>
    </message>
    <message>
        <source>The nodes and references of the BLAS, which all its instances share.</source>
        <translation>BLAS 的节点和引用，由其所有实例共享。</translation>
    </message>
    <message>
        <source>The 0-based index in the scene.</source>
        <translation>在场景中从 0 开始的索引。</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>The fraction of the tree&apos;s SAH cost for entering this instance and traversing its BLAS.</source>
        <translation>进入此实例并遍历其 BLAS 在树的 SAH 代价中所占的比例。</translation>
    </message>
    <message>
        <source>Of the rays that hit the world-space AABB, the fraction that misses the oriented box.</source>
        <translation>与世界空间 AABB 相交的光线中，不与有向包围盒相交的比例。</translation>
    </message>
    <message>
        <source>Overlap</source>
        <translation>重叠</translation>
    </message>
    <message>
        <source>The area of the intersections with other instances&apos; AABBs, relative to its own.</source>
        <translation>与其他实例 AABB 的交集面积，相对于自身的面积。</translation>
    </message>
    <message>
        <source>Overlaps</source>
        <translation>重叠数</translation>
    </message>
    <message>
        <source>The number of intersections with other instances&apos; AABBs.</source>
        <translation>与其他实例 AABB 的交集个数。</translation>
    </message>
    <message>
        <source>The triangle count of the mesh.</source>
        <translation>网格的三角形数。</translation>
    </message>
    <message>
        <source>More than one if rebraiding opened the instance.</source>
        <translation>若重编织展开了此实例，则大于一。</translation>
    </message>
    <message>
        <source>For instances with very many overlaps, the overlap is a lower bound.</source>
        <translation>对于重叠极多的实例，重叠值是下界。</translation>
    </message>
    <message>
        <source>Its index, for an Extract BLAS node.</source>
        <translation>其索引，供“提取 BLAS”节点使用。</translation>
    </message>
    <message>
        <source>The fraction of the tree&apos;s SAH cost, summed over its instances.</source>
        <translation>其所有实例在树的 SAH 代价中所占比例之和。</translation>
    </message>
    <message>
        <source>The number of instances that share it.</source>
        <translation>共享它的实例数。</translation>
    </message>
    <message>
        <source>Own SAH cost</source>
        <translation>自身 SAH 代价</translation>
    </message>
    <message>
        <source>As a tree of its own, in object space.</source>
        <translation>作为物体空间中独立的树。</translation>
    </message>
    <message>
        <source>The mean area of the intersections of siblings, relative to their parent&apos;s.</source>
        <translation>兄弟节点交集面积相对于父节点面积的平均值。</translation>
    </message>
    <message>
        <source>The level of its deepest leaf.</source>
        <translation>其最深叶节点的层级。</translation>
    </message>
    <message>
        <source>Enter instance %1. In its object space, the ray has origin %2 and direction %3; t is the same in both spaces.</source>
        <translation>进入实例 %1。在其物体空间中，光线的原点为 %2，方向为 %3；t 在两个空间中相同。</translation>
    </message>
    <message>
        <source>The BLAS is finished, so the ray returns to world space and the TLAS.</source>
        <translation>BLAS 遍历结束，光线回到世界空间和 TLAS。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; has no instances and no BLAS; expected a two-level BVH.</source>
        <translation>“%1”没有实例，也没有 BLAS；应为两级 BVH。</translation>
    </message>
    <message>
        <source>The scene is too large to flatten, so it opened on two-level BVHs.</source>
        <translation>场景过大，无法展平，因此以两级 BVH 打开。</translation>
    </message>
    <message>
        <source>if instance: ray to object space</source>
        <translation>若为实例：光线变换到物体空间</translation>
    </message>
    <message>
        <source>traverse its BLAS</source>
        <translation>遍历其 BLAS</translation>
    </message>
    <message>
        <source>Density</source>
        <translation>密度</translation>
    </message>
    <message>
        <source>The number of grid cells per triangle.</source>
        <translation>每个三角形对应的网格单元数。</translation>
    </message>
    <message>
        <source>%1, density %2</source>
        <translation>%1，密度 %2</translation>
    </message>
    <message>
        <source>Uniform grid</source>
        <translation>均匀网格</translation>
    </message>
    <message>
        <source>Octree</source>
        <translation>八叉树</translation>
    </message>
    <message>
        <source>A uniform grid is built in one step, so it has no playback.</source>
        <translation>均匀网格一步建成，因此没有构建回放。</translation>
    </message>
    <message>
        <source>the triangle is &quot;%1&quot;, which means a miss, but t is %2</source>
        <translation>三角形为“%1”，表示未命中，但 t 为 %2</translation>
    </message>
    <message>
        <source>Uniform Grid</source>
        <translation>均匀网格</translation>
    </message>
    <message>
        <source>Equal cells, which a ray visits in order with a 3D-DDA.</source>
        <translation>大小相等的单元，光线用 3D-DDA 依次访问。</translation>
    </message>
    <message>
        <source>Halves each cell along all axes at once. For a 2D mesh, it is a quadtree.</source>
        <translation>同时沿所有轴将每个单元对半划分。对于二维网格即为四叉树。</translation>
    </message>
    <message>
        <source>Early exit (KD-tree, grid)</source>
        <translation>提前终止（KD 树、均匀网格）</translation>
    </message>
    <message>
        <source>Mailbox</source>
        <translation>Mailbox（信箱）</translation>
    </message>
    <message>
        <source>DDA step along %1, whose next cell boundary is the nearest (%2).</source>
        <translation>DDA 沿 %1 轴步进，该轴的下一个单元边界最近（%2）。</translation>
    </message>
    <message>
        <source>Visit cell %1 from t = %2 to %3. Triangles: %4.</source>
        <translation>访问单元 %1，t 从 %2 到 %3。三角形：%4。</translation>
    </message>
    <message>
        <source>Stop before cell %1: it starts at t = %2, beyond the closest hit at t = %3.</source>
        <translation>在单元 %1 之前停止：它始于 t = %2，远于 t = %3 处的最近交点。</translation>
    </message>
    <message>
        <source>if ray hits grid AABB: find first cell</source>
        <translation>若光线命中网格的 AABB：找到第一个单元</translation>
    </message>
    <message>
        <source>while cell is in grid:</source>
        <translation>当单元在网格内：</translation>
    </message>
    <message>
        <source>if t_enter &gt; t_hit: break</source>
        <translation>若 t_enter &gt; t_hit：结束循环</translation>
    </message>
    <message>
        <source>intersect the cell&apos;s triangles</source>
        <translation>与单元内的三角形求交</translation>
    </message>
    <message>
        <source>--node-size, --node-order, --line-size and --cache-size require --table memory.</source>
        <translation>--node-size、--node-order、--line-size 和 --cache-size 需要 --table memory。</translation>
    </message>
    <message>
        <source>Lookahead depth</source>
        <translation>前瞻深度</translation>
    </message>
    <message>
        <source>Where no single plane lowers the SAH cost, a midpoint split is made if this many levels together do. 0 is purely greedy.</source>
        <translation>当任何单个平面都不能降低 SAH 代价时，若中点划分连同其下的这么多层能降低代价，则进行中点划分。0 表示纯贪心。</translation>
    </message>
    <message>
        <source>%1, lookahead %2</source>
        <translation>%1，前瞻 %2</translation>
    </message>
    <message>
        <source>A node with more triangles is split even if the SAH prefers a leaf. 0 is no limit.</source>
        <translation>三角形多于此数的节点即使 SAH 倾向于叶节点也会被划分。0 表示不限制。</translation>
    </message>
    <message>
        <source>%1, max leaf size %2</source>
        <translation>%1，最大叶节点大小 %2</translation>
    </message>
    <message>
        <source>Search radius</source>
        <translation>搜索半径</translation>
    </message>
    <message>
        <source>The number of clusters on each side, in Morton order, that are searched for the nearest neighbor.</source>
        <translation>按 Morton 顺序在每一侧搜索最近邻的簇数。</translation>
    </message>
    <message>
        <source>%1, search radius %2</source>
        <translation>%1，搜索半径 %2</translation>
    </message>
    <message>
        <source>Pre-splitting budget</source>
        <translation>预分割预算</translation>
    </message>
    <message>
        <source>Triangles with loose AABBs are split before the build, adding at most this many references per triangle on average.</source>
        <translation>在构建前分割 AABB 松散的三角形，平均每个三角形最多增加这么多引用。</translation>
    </message>
    <message>
        <source>%1, pre-splitting %2</source>
        <translation>%1，预分割 %2</translation>
    </message>
    <message>
        <source>Quantization bits</source>
        <translation>量化位数</translation>
    </message>
    <message>
        <source>Each child AABB is rounded outward to this many bits per coordinate within its parent. 0 keeps floats.</source>
        <translation>每个子 AABB 在其父节点内向外取整，每个坐标使用这么多位。0 表示保留浮点数。</translation>
    </message>
    <message>
        <source>%1, %2-bit AABBs</source>
        <translation>%1，%2 位 AABB</translation>
    </message>
    <message>
        <source>&quot;presplit&quot; is %1, but a build with &quot;device&quot; gpu requires 0.</source>
        <translation>“presplit”为 %1，但“device”为 gpu 的构建要求其为 0。</translation>
    </message>
    <message>
        <source>pbrt-v4 preset</source>
        <translation>pbrt-v4 预设</translation>
    </message>
    <message>
        <source>BVH, pbrt-v4 preset</source>
        <translation>BVH，pbrt-v4 预设</translation>
    </message>
    <message>
        <source>The SAH over 12 buckets on the longest axis, with Ct 0.5 and leaves of at most 4 triangles.</source>
        <translation>在最长轴的 12 个桶上计算 SAH，Ct 为 0.5，叶节点最多 4 个三角形。</translation>
    </message>
    <message>
        <source>Bikker preset</source>
        <translation>Bikker 预设</translation>
    </message>
    <message>
        <source>BVH, Bikker preset</source>
        <translation>BVH，Bikker 预设</translation>
    </message>
    <message>
        <source>How to Build a BVH, part 3: the SAH over 8 bins on each axis, with no traversal cost.</source>
        <translation>《How to Build a BVH》第 3 部分：在每个轴的 8 个桶上计算 SAH，不计遍历代价。</translation>
    </message>
    <message>
        <source>Shirley preset</source>
        <translation>Shirley 预设</translation>
    </message>
    <message>
        <source>BVH, Shirley preset</source>
        <translation>BVH，Shirley 预设</translation>
    </message>
    <message>
        <source>Ray Tracing: The Next Week: the median of the AABB minima on the node&apos;s longest axis, with leaves of 2.</source>
        <translation>《Ray Tracing: The Next Week》：在节点最长轴上按 AABB 最小值的中位数划分，叶节点大小为 2。</translation>
    </message>
    <message>
        <source>KD-tree, pbrt-v4 preset</source>
        <translation>KD 树，pbrt-v4 预设</translation>
    </message>
    <message>
        <source>The SAH at the unclipped triangle bounds on the longest axis, with Ci 5, a bonus of 0.5 and two bad splits allowed.</source>
        <translation>在最长轴上未裁剪的三角形边界处计算 SAH，Ci 为 5，奖励为 0.5，允许两次不划算的划分。</translation>
    </message>
    <message>
        <source>Bytes read</source>
        <translation>读取的字节数</translation>
    </message>
    <message>
        <source>Cache lines touched</source>
        <translation>访问的缓存行数</translation>
    </message>
    <message>
        <source>Cache misses</source>
        <translation>缓存未命中数</translation>
    </message>
    <message>
        <source>Memory Traffic</source>
        <translation>内存流量</translation>
    </message>
    <message>
        <source>Node size (bytes)</source>
        <translation>节点大小（字节）</translation>
    </message>
    <message>
        <source>The size of one node in the model.</source>
        <translation>模型中一个节点的大小。</translation>
    </message>
    <message>
        <source>Cache lines per ray</source>
        <translation>每条光线的缓存行数</translation>
    </message>
    <message>
        <source>Distinct cache lines that are read.</source>
        <translation>读取的不同缓存行数。</translation>
    </message>
    <message>
        <source>Node order: %1. Random rays share an 8-way LRU cache of %2 KiB with %3-byte lines.</source>
        <translation>节点顺序：%1。随机光线共用一个 %2 KiB 的 8 路 LRU 缓存，缓存行为 %3 字节。</translation>
    </message>
    <message>
        <source>Simulates the bytes, cache lines and cache misses of rays, for a node size and order.</source>
        <translation>按给定的节点大小和顺序，模拟光线的字节数、缓存行数和缓存未命中数。</translation>
    </message>
    <message>
        <source>Automatic is the tree&apos;s own: 32 for a BVH, less if it is quantized, and 12 for a KD-tree.</source>
        <translation>自动表示树自身的大小：BVH 为 32，量化后更小，KD 树为 12。</translation>
    </message>
    <message>
        <source>Node order</source>
        <translation>节点顺序</translation>
    </message>
    <message>
        <source>The order of the nodes in memory.</source>
        <translation>节点在内存中的顺序。</translation>
    </message>
    <message>
        <source>The tree&apos;s own order, in which siblings are adjacent.</source>
        <translation>树自身的顺序，兄弟节点相邻。</translation>
    </message>
    <message>
        <source>The first child follows its parent, as in pbrt.</source>
        <translation>第一个子节点紧随其父节点，与 pbrt 相同。</translation>
    </message>
    <message>
        <source>Level by level, with siblings adjacent.</source>
        <translation>逐层排列，兄弟节点相邻。</translation>
    </message>
    <message>
        <source>A random order, as of nodes in a fragmented heap.</source>
        <translation>随机顺序，类似于碎片化堆中的节点。</translation>
    </message>
    <message>
        <source>Cache line size (bytes)</source>
        <translation>缓存行大小（字节）</translation>
    </message>
    <message>
        <source>64 on most CPUs, and 128 on most GPUs.</source>
        <translation>多数 CPU 为 64，多数 GPU 为 128。</translation>
    </message>
    <message>
        <source>Cache size (KiB)</source>
        <translation>缓存大小（KiB）</translation>
    </message>
    <message>
        <source>The capacity of the cache, which is 8-way set-associative with LRU replacement.</source>
        <translation>缓存的容量；缓存为 8 路组相联，采用 LRU 替换。</translation>
    </message>
    <message>
        <source>Bytes per ray</source>
        <translation>每条光线的字节数</translation>
    </message>
    <message>
        <source>Cache misses per ray</source>
        <translation>每条光线的缓存未命中数</translation>
    </message>
    <message>
        <source>Bytes of nodes, references and triangles that are read.</source>
        <translation>读取的节点、引用和三角形的字节数。</translation>
    </message>
    <message>
        <source>The mean over a tile of 8 × 8 rays, which share a cache that starts empty.</source>
        <translation>8 × 8 条光线的图块内的平均值，这些光线共用一个初始为空的缓存。</translation>
    </message>
    <message>
        <source>As built</source>
        <translation>构建顺序</translation>
    </message>
    <message>
        <source>Depth-first</source>
        <translation>深度优先</translation>
    </message>
    <message>
        <source>Breadth-first</source>
        <translation>广度优先</translation>
    </message>
    <message>
        <source>Shuffled</source>
        <translation>随机打乱</translation>
    </message>
    <message>
        <source>%1, %2 B nodes, %3 B lines, %4 KiB cache</source>
        <translation>%1，节点 %2 B，缓存行 %3 B，缓存 %4 KiB</translation>
    </message>
    <message>
        <source>%1 No builder bug was found.</source>
        <translation>%1 未发现构建器错误。</translation>
    </message>
    <message>
        <source>Applied: %1.</source>
        <translation>已应用：%1。</translation>
    </message>
    <message>
        <source>No remedy that was tried lowers the cost noticeably.</source>
        <translation>所尝试的补救措施都不能明显降低代价。</translation>
    </message>
    <message>
        <source>Causes are found for BVHs, KD-trees and two-level BVHs.</source>
        <translation>只对 BVH、KD 树和两级 BVH 查找成因。</translation>
    </message>
    <message>
        <source>Index</source>
        <translation>索引</translation>
    </message>
    <message>
        <source>Default: %1</source>
        <translation>默认：%1</translation>
    </message>
    <message>
        <source>The font &quot;%1&quot; is not installed. Install the package fonts-lmodern.</source>
        <translation>未安装字体“%1”。请安装软件包 fonts-lmodern。</translation>
    </message>
    <message>
        <source>No GPU matches &quot;%1&quot;; expected an index or part of a name from: %2.</source>
        <translation>没有与“%1”匹配的 GPU；应为下列设备的索引或名称的一部分：%2。</translation>
    </message>
    <message>
        <source>GPU traversal does not support the short stack; expected &quot;stack&quot; to be full or stackless.</source>
        <translation>GPU 遍历不支持短栈；“stack”应为 full 或 stackless。</translation>
    </message>
    <message>
        <source>GPU traversal with a stack supports %1 children per node, but &quot;%2&quot; has a node with %3. Use stackless traversal or the CPU.</source>
        <translation>GPU 的有栈遍历支持每个节点最多 %1 个子节点，但“%2”中有一个节点有 %3 个。请使用无栈遍历或 CPU。</translation>
    </message>
    <message>
        <source>The compute device. The GPU supports only BVHs, and requires OpenGL 4.3.</source>
        <translation>计算设备。GPU 仅支持 BVH，且需要 OpenGL 4.3。</translation>
    </message>
    <message>
        <source>Select GPU</source>
        <translation>选择 GPU</translation>
    </message>
    <message>
        <source>Nodes whose Device is GPU run on:</source>
        <translation>设备为 GPU 的节点运行于：</translation>
    </message>
    <message>
        <source>The first hardware device</source>
        <translation>第一个硬件设备</translation>
    </message>
    <message>
        <source>%1 is in use. The selection applies after Raygrove restarts.</source>
        <translation>%1 正在使用中。所选设备将在 Raygrove 重启后生效。</translation>
    </message>
    <message>
        <source>Select GPU…</source>
        <translation>选择 GPU…</translation>
    </message>
    <message>
        <source>%1 nodes have the type &quot;%2&quot;; expected exactly one</source>
        <translation>有 %1 个节点的类型为“%2”；应恰好有一个</translation>
    </message>
    <message>
        <source>node id &quot;%1&quot; contains a slash, which separates the ids of nested nodes</source>
        <translation>节点 ID“%1”含有斜杠，而斜杠用于分隔嵌套节点的 ID</translation>
    </message>
    <message>
        <source>group &quot;%1&quot;: %2</source>
        <translation>节点组“%1”：%2</translation>
    </message>
    <message>
        <source>missing or duplicate group id &quot;%1&quot;</source>
        <translation>节点组 ID“%1”缺失或重复</translation>
    </message>
    <message>
        <source>Group Input</source>
        <translation>组输入</translation>
    </message>
    <message>
        <source>The inputs of the group. Link the blank socket to add one.</source>
        <translation>节点组的输入。连接空白接口即可添加。</translation>
    </message>
    <message>
        <source>Group Output</source>
        <translation>组输出</translation>
    </message>
    <message>
        <source>The outputs of the group. Link the blank socket to add one.</source>
        <translation>节点组的输出。连接空白接口即可添加。</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>节点组</translation>
    </message>
    <message>
        <source>Plots</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Select at least one node to group, other than Group Input and Group Output.</source>
        <translation>请至少选择一个组输入和组输出以外的节点来建立节点组。</translation>
    </message>
    <message>
        <source>Two blank sockets cannot be linked; expected a typed socket at one end.</source>
        <translation>不能连接两个空白接口；其中一端应为有类型的接口。</translation>
    </message>
    <message>
        <source>Node &quot;%1&quot; is not in group &quot;%2&quot;.</source>
        <translation>节点“%1”不在节点组“%2”中。</translation>
    </message>
    <message>
        <source>Group &quot;%1&quot; would contain itself.</source>
        <translation>节点组“%1”将包含其自身。</translation>
    </message>
    <message>
        <source>Groups are nested more than %1 levels deep.</source>
        <translation>节点组的嵌套超过 %1 层。</translation>
    </message>
    <message>
        <source>Node &quot;%1&quot; is not a group.</source>
        <translation>节点“%1”不是节点组。</translation>
    </message>
    <message>
        <source>The groups expand to more than %1 links.</source>
        <translation>节点组展开后的连线超过 %1 条。</translation>
    </message>
    <message>
        <source>node &quot;%1&quot; references unknown group &quot;%2&quot;</source>
        <translation>节点“%1”引用了未知的节点组“%2”</translation>
    </message>
    <message>
        <source>the groups expand to more than %1 links or %2 MiB</source>
        <translation>节点组展开后超过 %1 条连线或 %2 MiB</translation>
    </message>
    <message>
        <source>group &quot;%1&quot; exposes no parameter &quot;%2&quot;</source>
        <translation>节点组“%1”没有公开参数“%2”</translation>
    </message>
    <message>
        <source>Contains other nodes, and has the sockets and parameters that they expose. Tab enters it.</source>
        <translation>包含其他节点，并具有它们公开的接口和参数。按 Tab 进入。</translation>
    </message>
    <message>
        <source>The tree&apos;s name in tables, captions and menus. If empty, it is generated.</source>
        <translation>树在表格、图注和菜单中的名称。留空则自动生成。</translation>
    </message>
    <message>
        <source>The max tree depth. Automatic is 64 for a BVH, 16 for an octree, and 8 + 1.3 log₂ N for a KD-tree, or 1.5 times that below a lookahead split.</source>
        <translation>树的最大深度。自动值：BVH 为 64，八叉树为 16，KD 树为 8 + 1.3 log₂ N，在前瞻划分之下则为其 1.5 倍。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; has two levels; a diff requires trees whose leaves hold triangles. Compare the trees&apos; instance tables, or diff the outputs of Extract BLAS nodes.</source>
        <translation>“%1”有两层；比较差异需要叶节点存放三角形的树。请对比各树的实例表，或比较“提取 BLAS”节点的输出。</translation>
    </message>
    <message>
        <source>its nodes are %1 × %2 × %3 cells; the duplication limit lowered the density.</source>
        <translation>其节点为 %1 × %2 × %3 个单元；重复上限降低了密度。</translation>
    </message>
    <message>
        <source>its nodes are %1 × %2 × %3 cells.</source>
        <translation>其节点为 %1 × %2 × %3 个单元。</translation>
    </message>
    <message>
        <source>&quot;kind&quot; is %1, expected 0 for a BLAS</source>
        <translation>“kind”为 %1，BLAS 应为 0</translation>
    </message>
    <message>
        <source>%1: the interior nodes of the TLAS have the other %2% of the SAH cost. EPO is not defined for two levels.</source>
        <translation>%1：TLAS 的内部节点占 SAH 代价的其余 %2%。两层结构未定义 EPO。</translation>
    </message>
    <message>
        <source>step along axis of min t_next</source>
        <translation>沿 t_next 最小的轴步进</translation>
    </message>
    <message>
        <source>Cell</source>
        <translation>单元</translation>
    </message>
    <message>
        <source>Filter: there is no column &quot;%1&quot;; expected one of %2.</source>
        <translation>筛选：没有名为“%1”的列；应为 %2 之一。</translation>
    </message>
    <message>
        <source>Filter: &quot;%1&quot; needs a number after %2.</source>
        <translation>筛选：“%1”的 %2 之后需要一个数。</translation>
    </message>
    <message>
        <source>Vertex %1</source>
        <translation>顶点 %1</translation>
    </message>
    <message>
        <source>Centroid</source>
        <translation>质心</translation>
    </message>
    <message>
        <source>Prototype</source>
        <translation>原型</translation>
    </message>
    <message>
        <source>Surface area</source>
        <translation>表面积</translation>
    </message>
    <message>
        <source>Min</source>
        <translation>最小</translation>
    </message>
    <message>
        <source>Diagram</source>
        <translation>示意图</translation>
    </message>
    <message>
        <source>Panel %1</source>
        <translation>面板 %1</translation>
    </message>
    <message>
        <source>Panels</source>
        <translation>面板</translation>
    </message>
    <message>
        <source>More settings</source>
        <translation>更多设置</translation>
    </message>
    <message>
        <source>More settings (%1 changed)</source>
        <translation>更多设置（已更改 %1 项）</translation>
    </message>
    <message>
        <source>Select or add a node to edit its settings.</source>
        <translation>选择或添加一个节点以编辑其设置。</translation>
    </message>
    <message>
        <source>Name in a filter: %1</source>
        <translation>筛选时的列名：%1</translation>
    </message>
    <message>
        <source>Filter, such as level &lt; 3</source>
        <translation>筛选，例如 level &lt; 3</translation>
    </message>
    <message>
        <source>Filter Rows</source>
        <translation>筛选行</translation>
    </message>
    <message>
        <source>Click a column header to sort</source>
        <translation>单击列标题以排序</translation>
    </message>
    <message>
        <source>Follow the Active Node</source>
        <translation>跟随活动节点</translation>
    </message>
    <message>
        <source>Select a node that has a value.</source>
        <translation>请选择一个有输出值的节点。</translation>
    </message>
    <message>
        <source>Rows: %1</source>
        <translation>行数：%1</translation>
    </message>
    <message>
        <source>Rows: %1 of %2</source>
        <translation>行数：%1 / %2</translation>
    </message>
    <message>
        <source>%1. The first %2 are listed; sort or filter to see others.</source>
        <translation>%1。仅列出前 %2 行；排序或筛选可查看其余各行。</translation>
    </message>
    <message>
        <source>Sidebar</source>
        <translation>侧栏</translation>
    </message>
    <message>
        <source>Visualize and debug BVHs and KD-trees</source>
        <translation>可视化并调试 BVH 与 KD 树</translation>
    </message>
    <message>
        <source>About Raygrove</source>
        <translation>关于 Raygrove</translation>
    </message>
    <message>
        <source>System: %1, Qt %2 on %3</source>
        <translation>系统：%1，Qt %2（%3）</translation>
    </message>
    <message>
        <source>CPU: %1, %2 threads</source>
        <translation>CPU：%1，%2 个线程</translation>
    </message>
    <message>
        <source>Uses %1.</source>
        <translation>使用了 %1。</translation>
    </message>
    <message>
        <source>Split Left Area Here</source>
        <translation>在此拆分左侧区域</translation>
    </message>
    <message>
        <source>Split Upper Area Here</source>
        <translation>在此拆分上方区域</translation>
    </message>
    <message>
        <source>Split Right Area Here</source>
        <translation>在此拆分右侧区域</translation>
    </message>
    <message>
        <source>Split Lower Area Here</source>
        <translation>在此拆分下方区域</translation>
    </message>
    <message>
        <source>Join Left</source>
        <translation>向左合并</translation>
    </message>
    <message>
        <source>Join Up</source>
        <translation>向上合并</translation>
    </message>
    <message>
        <source>Closes %1.</source>
        <translation>关闭“%1”。</translation>
    </message>
    <message>
        <source>Join Right</source>
        <translation>向右合并</translation>
    </message>
    <message>
        <source>Join Down</source>
        <translation>向下合并</translation>
    </message>
    <message>
        <source>Swap Areas</source>
        <translation>交换区域</translation>
    </message>
    <message>
        <source>Spreadsheet</source>
        <translation>电子表格</translation>
    </message>
    <message>
        <source>2D Sandbox</source>
        <translation>二维沙盒</translation>
    </message>
    <message>
        <source>Empty</source>
        <comment>template</comment>
        <translation>空白</translation>
    </message>
    <message>
        <source>Tree file from your renderer</source>
        <translation>你的渲染器导出的树文件</translation>
    </message>
    <message>
        <source>Check My Tree…</source>
        <translation>检查我的树…</translation>
    </message>
    <message>
        <source>Validate a tree from your own renderer, and find why it is slow.</source>
        <translation>验证你的渲染器构建的树，并找出它慢的原因。</translation>
    </message>
    <message>
        <source>Mesh that %1 was built for</source>
        <translation>%1 所对应的网格</translation>
    </message>
    <message>
        <source>Cannot open %1: no such file.</source>
        <translation>无法打开 %1：文件不存在。</translation>
    </message>
    <message>
        <source>The autosave was restored, so %1 was not opened.</source>
        <translation>已恢复自动保存的内容，因此未打开 %1。</translation>
    </message>
    <message>
        <source>Scroll Left</source>
        <translation>向左滚动</translation>
    </message>
    <message>
        <source>Scroll Right</source>
        <translation>向右滚动</translation>
    </message>
    <message>
        <source>Search by name or key</source>
        <translation>按名称或按键搜索</translation>
    </message>
    <message>
        <source>On a border: split, join or swap</source>
        <translation>在边界上：拆分、合并或交换</translation>
    </message>
    <message>
        <source>Fields</source>
        <translation>输入框</translation>
    </message>
    <message>
        <source>Next field or control</source>
        <translation>下一个输入框或控件</translation>
    </message>
    <message>
        <source>Previous field or control</source>
        <translation>上一个输入框或控件</translation>
    </message>
    <message>
        <source>Edit or press the focused control</source>
        <translation>编辑或按下当前控件</translation>
    </message>
    <message>
        <source>Step the focused number</source>
        <translation>增减当前数值</translation>
    </message>
    <message>
        <source>Open a Mesh…</source>
        <translation>打开网格…</translation>
    </message>
    <message>
        <source>Compare a BVH and a KD-tree of your own scene.</source>
        <translation>在你自己的场景上对比 BVH 与 KD 树。</translation>
    </message>
    <message>
        <source>Interactive lessons, from brute force to the GPU.</source>
        <translation>交互式课程，从暴力求交讲到 GPU。</translation>
    </message>
    <message>
        <source>Splash Screen</source>
        <translation>启动画面</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>Search the manual</source>
        <translation>搜索手册（英文）</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>No matches</source>
        <translation>无匹配项</translation>
    </message>
    <message>
        <source>New from Template</source>
        <translation>从模板新建</translation>
    </message>
    <message>
        <source>Recent Files</source>
        <translation>最近的文件</translation>
    </message>
    <message>
        <source>None yet</source>
        <translation>暂无</translation>
    </message>
    <message>
        <source>Show at startup</source>
        <translation>启动时显示</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>%1 requires %2.</source>
        <translation>%1 需要 %2。</translation>
    </message>
    <message>
        <source>--origin and --direction must be specified together.</source>
        <translation>--origin 和 --direction 必须同时指定。</translation>
    </message>
    <message>
        <source>Stack (%1):</source>
        <translation>栈（%1）：</translation>
    </message>
    <message>
        <source>GIF encoding failed: %1</source>
        <translation>GIF 编码失败：%1</translation>
    </message>
    <message>
        <source>A temporary file in %1 cannot be written: %2</source>
        <translation>无法写入 %1 中的临时文件：%2</translation>
    </message>
    <message>
        <source>Wrote %1 to %2 (frame count: %3).</source>
        <translation>已写入 %1 至 %2（共 %3 帧）。</translation>
    </message>
    <message>
        <source>%1 %2 is not part of this sequence, and was kept.</source>
        <translation>%1 %2 不属于此序列，已予保留。</translation>
    </message>
    <message>
        <source>Wrote %1 (page count: %2; %3).</source>
        <translation>已写入 %1（共 %2 页；%3）。</translation>
    </message>
    <message>
        <source>Wrote %1 (frame count: %2; %3 × %4 pixels; %5 s; %6).</source>
        <translation>已写入 %1（共 %2 帧；%3 × %4 像素；%5 秒；%6）。</translation>
    </message>
    <message>
        <source>MP4 and WebM need the program ffmpeg, which is not in PATH. Install the package ffmpeg, or write a GIF or PDF.</source>
        <translation>MP4 和 WebM 需要 ffmpeg 程序，但 PATH 中没有该程序。请安装 ffmpeg 软件包，或改为写入 GIF 或 PDF。</translation>
    </message>
    <message>
        <source>ffmpeg failed with exit status %1: %2</source>
        <translation>ffmpeg 失败，退出状态为 %1：%2</translation>
    </message>
    <message>
        <source>Writes an animation or numbered frames instead of a single image.</source>
        <translation>写入动画或带编号的帧，而不是单张图像。</translation>
    </message>
    <message>
        <source>Split by split</source>
        <translation>逐次划分</translation>
    </message>
    <message>
        <source>Moving scene</source>
        <translation>运动场景</translation>
    </message>
    <message>
        <source>Swept parameter</source>
        <translation>参数扫描</translation>
    </message>
    <message>
        <source>The parameter and its value in each frame: leaf=1..32*2, bvh.bins=2,4,8 or rule=median,binned.</source>
        <translation>参数及其在各帧中的取值：leaf=1..32*2、bvh.bins=2,4,8 或 rule=median,binned。</translation>
    </message>
    <message>
        <source>Max frames</source>
        <translation>最大帧数</translation>
    </message>
    <message>
        <source>Ends the sequence early. Automatic is 64 for splits, and otherwise no limit.</source>
        <translation>提前结束序列。“自动”对划分为 64 帧，其他情况不限。</translation>
    </message>
    <message>
        <source>Frames per second</source>
        <translation>帧率</translation>
    </message>
    <message>
        <source>Automatic depends on the sequence, from 1 for levels to 12 for a turntable.</source>
        <translation>“自动”取决于序列：从逐层的每秒 1 帧到转台的每秒 12 帧。</translation>
    </message>
    <message>
        <source>Single file</source>
        <translation>单个文件</translation>
    </message>
    <message>
        <source>Writes one PDF with a page for each frame. A GIF, MP4 or WebM is always a single file.</source>
        <translation>写入一个 PDF，每帧一页。GIF、MP4 和 WebM 总是单个文件。</translation>
    </message>
    <message>
        <source>%1 The complete sequence has %2 frames.</source>
        <translation>%1 完整序列共有 %2 帧。</translation>
    </message>
    <message>
        <source>Writes views to an image with the graph embedded or to an animation, or a table to CSV, JSON, Markdown or LaTeX, on request.</source>
        <translation>按需将视图写入内嵌节点图的图像或动画，或将表格写入 CSV、JSON、Markdown 或 LaTeX。</translation>
    </message>
    <message>
        <source>%1 is an animation, so parameter &quot;sequence&quot; (--sequence) must not be &quot;off&quot;.</source>
        <translation>%1 是动画，因此参数“sequence”（--sequence）不能为“off”。</translation>
    </message>
    <message>
        <source>An upstream node has failed or is still being evaluated.</source>
        <translation>上游节点已失败或仍在求值。</translation>
    </message>
    <message>
        <source>A node that measures time cannot be part of this sequence.</source>
        <translation>测量时间的节点不能用于此序列。</translation>
    </message>
    <message>
        <source>A tree file with an embedded mesh cannot be animated. Link a mesh to its node.</source>
        <translation>内嵌网格的树文件无法生成动画。请将网格连接到该节点。</translation>
    </message>
    <message>
        <source>A turntable needs a 3D view, but the figure has none.</source>
        <translation>转台需要 3D 视图，但图中没有。</translation>
    </message>
    <message>
        <source>Traversal steps need a ray. Pick one in a viewport, link a Selection that has one to the Export node, or pass --origin and --direction.</source>
        <translation>遍历步骤需要一条光线。请在视口中拾取一条，将带有光线的“选择”节点连接到导出节点，或传入 --origin 和 --direction。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; does not specify values for a number or a choice of a node in this figure. Expected a form such as leaf=1..32*2, bvh.bins=2,4,8 or rule=median,binned.</source>
        <translation>“%1”没有为此图中某个节点的数值或选项指定取值。应为 leaf=1..32*2、bvh.bins=2,4,8 或 rule=median,binned 之类的形式。</translation>
    </message>
    <message>
        <source>The sequence has 0 frames, because the figure shows no tree that it applies to.</source>
        <translation>序列有 0 帧，因为图中没有适用的树。</translation>
    </message>
    <message>
        <source>Panel</source>
        <translation>面板</translation>
    </message>
    <message>
        <source>The panel&apos;s number, from 1. Automatic is every panel.</source>
        <translation>面板的编号，从 1 开始。“自动”表示所有面板。</translation>
    </message>
    <message>
        <source>Parameter &quot;panel&quot; is %1, but the view&apos;s panel count is %2.</source>
        <translation>参数“panel”为 %1，但视图的面板数为 %2。</translation>
    </message>
    <message>
        <source>Corner</source>
        <comment>of a panel</comment>
        <translation>角点</translation>
    </message>
    <message>
        <source>Automatic is the bottom corner farther from the magnified region.</source>
        <translation>“自动”是离放大区域较远的那个下角。</translation>
    </message>
    <message>
        <source>Top left</source>
        <translation>左上</translation>
    </message>
    <message>
        <source>Top right</source>
        <translation>右上</translation>
    </message>
    <message>
        <source>Bottom left</source>
        <translation>左下</translation>
    </message>
    <message>
        <source>Bottom right</source>
        <translation>右下</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>The side of the inset, as a fraction of the panel&apos;s shorter side.</source>
        <translation>局部放大图的边长，以面板短边的比例表示。</translation>
    </message>
    <message>
        <source>Annotation</source>
        <translation>标注</translation>
    </message>
    <message>
        <source>Adds a label, an arrow or both to a panel.</source>
        <translation>为面板添加标签、箭头或两者。</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>The label, which may contain live values such as {max}.</source>
        <translation>标签文本，可包含 {max} 等动态数值。</translation>
    </message>
    <message>
        <source>From 0 to 1, from the panel&apos;s top left corner. You can also drag it.</source>
        <translation>从面板左上角算起，取值 0 到 1。也可以拖动。</translation>
    </message>
    <message>
        <source>Arrow</source>
        <translation>箭头</translation>
    </message>
    <message>
        <source>Draws an arrow from the label to the tip.</source>
        <translation>绘制从标签指向尖端的箭头。</translation>
    </message>
    <message>
        <source>Tip X</source>
        <translation>尖端 X</translation>
    </message>
    <message>
        <source>Tip Y</source>
        <translation>尖端 Y</translation>
    </message>
    <message>
        <source>The color of the text and the arrow.</source>
        <translation>文本和箭头的颜色。</translation>
    </message>
    <message>
        <source>Black</source>
        <translation>黑色</translation>
    </message>
    <message>
        <source>Separated by |. A single entry with a live value, such as {tree} or {scene}, applies to all.</source>
        <translation>以 | 分隔。若只有一项且含有 {tree} 或 {scene} 等动态数值，则应用于全部。</translation>
    </message>
    <message>
        <source>Typeface</source>
        <translation>字体</translation>
    </message>
    <message>
        <source>Serif and Sans are Latin Modern, which matches LaTeX&apos;s default fonts.</source>
        <translation>衬线体和无衬线体均为 Latin Modern，与 LaTeX 的默认字体一致。</translation>
    </message>
    <message>
        <source>As in the window</source>
        <translation>与窗口相同</translation>
    </message>
    <message>
        <source>Serif</source>
        <translation>衬线体</translation>
    </message>
    <message>
        <source>Sans</source>
        <translation>无衬线体</translation>
    </message>
    <message>
        <source>Panel letters</source>
        <translation>面板编号</translation>
    </message>
    <message>
        <source>Starts each panel&apos;s caption with (a), (b) and so on.</source>
        <translation>在每个面板的图注前加上 (a)、(b) 等。</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>One legend below the panels, one in each panel, or no legend and no color bar.</source>
        <translation>在所有面板下方显示一个图例、在每个面板中各显示一个，或不显示图例和色标。</translation>
    </message>
    <message>
        <source>One for the figure</source>
        <translation>整图一个</translation>
    </message>
    <message>
        <source>In each panel</source>
        <translation>每个面板一个</translation>
    </message>
    <message>
        <source>No legend</source>
        <translation>无图例</translation>
    </message>
    <message>
        <source>Column headings</source>
        <translation>列标题</translation>
    </message>
    <message>
        <source>Row headings</source>
        <translation>行标题</translation>
    </message>
    <message>
        <source>Automatic headings</source>
        <translation>自动标题</translation>
    </message>
    <message>
        <source>Heads a row or column with the tree, scene or level that its panels share.</source>
        <translation>以一行或一列面板共有的树、场景或层作为其标题。</translation>
    </message>
    <message>
        <source>Separated by |. The default for a scene is the label of its tree. A single entry with a live value, such as {mean} or {sah:1}, applies to all.</source>
        <translation>以 | 分隔。场景默认使用其树的标签。若只有一项且含有 {mean} 或 {sah:1} 等动态数值，则应用于全部。</translation>
    </message>
    <message>
        <source>These two panels come from one node, which sets their order.</source>
        <translation>这两个面板来自同一个节点，其顺序由该节点决定。</translation>
    </message>
    <message>
        <source>Export Animation</source>
        <translation>导出动画</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>正在写入 %1…</translation>
    </message>
    <message>
        <source>No file was written. %1</source>
        <translation>未写入任何文件。%1</translation>
    </message>
    <message>
        <source>Export Animation…</source>
        <translation>导出动画…</translation>
    </message>
    <message>
        <source>Writes a view in motion as a GIF, MP4, WebM or multi-page PDF.</source>
        <translation>将动态视图写入 GIF、MP4、WebM 或多页 PDF。</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>%1 / %2 (%3 s)</source>
        <translation>%1 / %2（%3 秒）</translation>
    </message>
    <message>
        <source>Annotate Panel</source>
        <translation>标注面板</translation>
    </message>
    <message>
        <source>Add Inset</source>
        <translation>添加局部放大</translation>
    </message>
    <message>
        <source>Add Arrow</source>
        <translation>添加箭头</translation>
    </message>
    <message>
        <source>Add Label</source>
        <translation>添加标签</translation>
    </message>
    <message>
        <source>Drag a panel into order</source>
        <translation>拖动面板以调整顺序</translation>
    </message>
    <message>
        <source>Add an inset, arrow or label</source>
        <translation>添加局部放大、箭头或标签</translation>
    </message>
    <message>
        <source>Glossary entry %1: expected the fields &quot;key&quot;, &quot;term&quot; and &quot;definition&quot;.</source>
        <translation>术语表第 %1 项：应包含字段“key”、“term”和“definition”。</translation>
    </message>
    <message>
        <source>field &quot;answer&quot; must be omitted if a choice has the field &quot;when&quot;</source>
        <translation>若某个选项含有字段“when”，则必须省略字段“answer”</translation>
    </message>
    <message>
        <source>The lesson&apos;s stepper &quot;%1&quot; is not a numeric parameter.</source>
        <translation>课程的步进参数“%1”不是数值参数。</translation>
    </message>
    <message>
        <source>node &quot;%1&quot; does not exist; expected one of: %2</source>
        <translation>节点“%1”不存在；应为以下之一：%2</translation>
    </message>
    <message>
        <source>node &quot;%1&quot; has not been evaluated</source>
        <translation>节点“%1”尚未求值</translation>
    </message>
    <message>
        <source>node &quot;%1&quot; has no number &quot;%2&quot;; expected one of: %3</source>
        <translation>节点“%1”没有数值“%2”；应为以下之一：%3</translation>
    </message>
    <message>
        <source>expected numbers or references, joined by operators between spaces</source>
        <translation>应为数字或引用，并以两侧带空格的运算符连接</translation>
    </message>
    <message>
        <source>Expression &quot;%1&quot;: %2.</source>
        <translation>表达式“%1”：%2。</translation>
    </message>
    <message>
        <source>expected &quot;%1&quot;</source>
        <translation>缺少“%1”</translation>
    </message>
    <message>
        <source>Formula &quot;%1&quot;, character %2: %3.</source>
        <translation>公式“%1”，第 %2 个字符：%3。</translation>
    </message>
    <message>
        <source>expected an argument in braces</source>
        <translation>缺少花括号中的参数</translation>
    </message>
    <message>
        <source>unexpected &quot;%1&quot;</source>
        <translation>意外的“%1”</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a delimiter</source>
        <translation>“%1”不是定界符</translation>
    </message>
    <message>
        <source>unknown mark &quot;%1&quot;; expected one of: %2</source>
        <translation>未知的标记“%1”；应为以下之一：%2</translation>
    </message>
    <message>
        <source>the nesting depth exceeds %1</source>
        <translation>嵌套深度超过 %1</translation>
    </message>
    <message>
        <source>unknown command &quot;%1&quot;</source>
        <translation>未知的命令“%1”</translation>
    </message>
    <message>
        <source>A formula has %1 characters; the limit is %2.</source>
        <translation>公式有 %1 个字符；上限为 %2。</translation>
    </message>
    <message>
        <source>The glossary has no term with the key &quot;%1&quot;.</source>
        <translation>术语表中没有键为“%1”的术语。</translation>
    </message>
    <message>
        <source>Search the glossary</source>
        <translation>搜索术语表</translation>
    </message>
    <message>
        <source>The answer &quot;%1&quot; is not a number.</source>
        <translation>答案“%1”不是数字。</translation>
    </message>
    <message>
        <source>Step Forward and Repeat</source>
        <translation>向前步进并循环</translation>
    </message>
    <message>
        <source>Glossary</source>
        <translation>术语表</translation>
    </message>
    <message>
        <source>No term matches.</source>
        <translation>没有匹配的术语。</translation>
    </message>
    <message>
        <source>The answer cannot be checked until the graph has been evaluated.</source>
        <translation>节点图求值完成后才能检查答案。</translation>
    </message>
    <message>
        <source>Select every correct choice.</source>
        <translation>请选出所有正确的选项。</translation>
    </message>
    <message>
        <source>Check the answer</source>
        <translation>检查答案</translation>
    </message>
    <message>
        <source>Hint</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Recap</source>
        <translation>小结</translation>
    </message>
    <message>
        <source>The max number of samples per pixel.</source>
        <translation>每个像素的最大采样数。</translation>
    </message>
    <message>
        <source>Denoise</source>
        <translation>降噪</translation>
    </message>
    <message>
        <source>Filters the noise of the lighting, and preserves edges and textures. Never applies to an invalid tree or one with deliberate bugs.</source>
        <translation>滤除光照中的噪声，并保留边缘和纹理。不作用于无效的树或含有故意的错误的树。</translation>
    </message>
    <message>
        <source>Adaptive sampling</source>
        <translation>自适应采样</translation>
    </message>
    <message>
        <source>Stops sampling a tile once it has converged.</source>
        <translation>图块收敛后即停止对其采样。</translation>
    </message>
    <message>
        <source>Add Tree</source>
        <translation>添加树</translation>
    </message>
    <message>
        <source>Adds a tree to the comparison, with its viewports, table column and figure panels.</source>
        <translation>向对比中添加一棵树，连同它的视口、表格列和插图面板。</translation>
    </message>
    <message>
        <source>Remove Tree “%1”</source>
        <translation>移除树“%1”</translation>
    </message>
    <message>
        <source>Remove Tree</source>
        <translation>移除树</translation>
    </message>
    <message>
        <source>Removes the selected tree, or else the last one, with its views.</source>
        <translation>移除所选的树（未选择时为最后一棵）及其视图。</translation>
    </message>
    <message>
        <source>Tree %1</source>
        <translation>树 %1</translation>
    </message>
    <message>
        <source>The graph has no tree to compare with. Add a BVH or KD-Tree node.</source>
        <translation>节点图中没有可供对比的树。请添加 BVH 或 KD 树节点。</translation>
    </message>
    <message>
        <source>The last tree cannot be removed.</source>
        <translation>不能移除最后一棵树。</translation>
    </message>
    <message>
        <source>Append Group</source>
        <translation>追加节点组</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>节点图</translation>
    </message>
    <message>
        <source>%1 contains no node group.</source>
        <translation>%1 不含节点组。</translation>
    </message>
    <message>
        <source>Adds a linked copy of this group.</source>
        <translation>添加此节点组的关联副本。</translation>
    </message>
    <message>
        <source>Append Group…</source>
        <translation>追加节点组…</translation>
    </message>
    <message>
        <source>Copies a group from another graph file.</source>
        <translation>从另一个节点图文件复制节点组。</translation>
    </message>
    <message>
        <source>Add Menu</source>
        <translation>添加菜单</translation>
    </message>
    <message>
        <source>Expose Parameter</source>
        <translation>公开参数</translation>
    </message>
    <message>
        <source>Shows this parameter on the group node, with a value for each linked copy.</source>
        <translation>在组节点上显示此参数，每个关联副本各有自己的值。</translation>
    </message>
    <message>
        <source>Enter Group</source>
        <translation>进入节点组</translation>
    </message>
    <message>
        <source>Exit Group</source>
        <translation>退出节点组</translation>
    </message>
    <message>
        <source>Make Group</source>
        <translation>建立节点组</translation>
    </message>
    <message>
        <source>Ungroup</source>
        <translation>解散节点组</translation>
    </message>
    <message>
        <source>Make Single User</source>
        <translation>使其独立</translation>
    </message>
    <message>
        <source>Unlinks the group from its copies, so that it can be edited alone.</source>
        <translation>解除节点组与其副本的关联，以便单独编辑。</translation>
    </message>
    <message>
        <source>Rename Socket</source>
        <translation>重命名接口</translation>
    </message>
    <message>
        <source>Remove Socket</source>
        <translation>移除接口</translation>
    </message>
    <message>
        <source>No selected node has a free input for an output of a selected node to its left.</source>
        <translation>所选节点都没有空闲的输入可以连接其左侧所选节点的输出。</translation>
    </message>
    <message>
        <source>Make Links</source>
        <translation>建立连线</translation>
    </message>
    <message>
        <source>Mute links</source>
        <translation>禁用连线</translation>
    </message>
    <message>
        <source>Enter or exit group</source>
        <translation>进入或退出节点组</translation>
    </message>
    <message>
        <source>Choose a file to begin.</source>
        <translation>请先选择文件。</translation>
    </message>
    <message>
        <source>Link an input to begin.</source>
        <translation>请先连接输入。</translation>
    </message>
    <message>
        <source>Group &quot;%1&quot; would have more than %2 inputs or outputs.</source>
        <translation>节点组“%1”的输入或输出将超过 %2 个。</translation>
    </message>
    <message>
        <source>%1: this format requires --boxes, such as --boxes 0..4. A tree is written as .json or .rgtree.</source>
        <translation>%1：此格式需要 --boxes，例如 --boxes 0..4。树应写为 .json 或 .rgtree。</translation>
    </message>
    <message>
        <source>--size and the camera options require --workload camera, shadow or bounce.</source>
        <translation>--size 和相机选项需要 --workload camera、shadow 或 bounce。</translation>
    </message>
    <message>
        <source>--any-hit requires --ray-file.</source>
        <translation>--any-hit 需要 --ray-file。</translation>
    </message>
    <message>
        <source>%1 does not apply to %2.</source>
        <translation>%1 不适用于 %2。</translation>
    </message>
    <message>
        <source>--ratios-only requires --baseline.</source>
        <translation>--ratios-only 需要 --baseline。</translation>
    </message>
    <message>
        <source>--sah-costs: got &quot;%1&quot;, expected CT,CI, such as 1.2,1.</source>
        <translation>--sah-costs：得到“%1”，应为 CT,CI，例如 1.2,1。</translation>
    </message>
    <message>
        <source>per-ray metrics are estimated from %1 of %2 rays.</source>
        <translation>每条光线的指标由 %2 条光线中的 %1 条估计。</translation>
    </message>
    <message>
        <source>Levels %1 to %2 have more than %3 AABBs, the limit of a file.</source>
        <translation>第 %1 至 %2 层的 AABB 超过了单个文件的上限 %3。</translation>
    </message>
    <message>
        <source>The tree has no AABBs on levels %1 to %2.</source>
        <translation>该树在第 %1 至 %2 层没有 AABB。</translation>
    </message>
    <message>
        <source>Format Table</source>
        <translation>表格格式</translation>
    </message>
    <message>
        <source>Selects, names and rounds a table&apos;s columns, and compares its trees across scenes.</source>
        <translation>选择、命名并舍入表格的列，并跨场景比较其中的树。</translation>
    </message>
    <message>
        <source>Columns</source>
        <comment>of a table</comment>
        <translation>列</translation>
    </message>
    <message>
        <source>The columns to keep, in this order. The default is all.</source>
        <translation>要保留的列，按此顺序排列。默认为全部。</translation>
    </message>
    <message>
        <source>Pivot</source>
        <translation>透视</translation>
    </message>
    <message>
        <source>Gives each tree or each scene a column instead of rows.</source>
        <translation>让每棵树或每个场景占一列，而不是多行。</translation>
    </message>
    <message>
        <source>No pivot</source>
        <translation>不透视</translation>
    </message>
    <message>
        <source>A column per tree</source>
        <translation>每棵树一列</translation>
    </message>
    <message>
        <source>A column per scene</source>
        <translation>每个场景一列</translation>
    </message>
    <message>
        <source>Adds the ratios to this tree: its name, its SPEC or its number, from 1.</source>
        <translation>添加相对于这棵树的比值：可填其名称、SPEC 或从 1 开始的序号。</translation>
    </message>
    <message>
        <source>Ratios only</source>
        <translation>仅比值</translation>
    </message>
    <message>
        <source>Replaces the values with their ratios to the baseline.</source>
        <translation>用相对于基线的比值替换数值。</translation>
    </message>
    <message>
        <source>Geometric means</source>
        <translation>几何平均</translation>
    </message>
    <message>
        <source>Adds each tree&apos;s geometric mean over the scenes.</source>
        <translation>添加每棵树在各场景上的几何平均值。</translation>
    </message>
    <message>
        <source>Best in bold</source>
        <translation>最优值加粗</translation>
    </message>
    <message>
        <source>Shows the best value of each scene in bold.</source>
        <translation>加粗显示每个场景的最优值。</translation>
    </message>
    <message>
        <source>Decimals</source>
        <translation>小数位数</translation>
    </message>
    <message>
        <source>Rounds all real numbers, as in 1, or single columns, as in 1,epo=2.</source>
        <translation>舍入所有实数（如 1）或个别列（如 1,epo=2）。</translation>
    </message>
    <message>
        <source>Column names</source>
        <translation>列名</translation>
    </message>
    <message>
        <source>Replaces headers, as in sah=Cost|build_ms=Build (ms).</source>
        <translation>替换表头，如 sah=Cost|build_ms=Build (ms)。</translation>
    </message>
    <message>
        <source>Export notes</source>
        <translation>导出注释</translation>
    </message>
    <message>
        <source>Writes the workload, the cost constants, the hardware and any warnings with the table.</source>
        <translation>随表格写出工作负载、代价常数、硬件和所有警告。</translation>
    </message>
    <message>
        <source>the file has no rays</source>
        <translation>文件中没有光线</translation>
    </message>
    <message>
        <source>Parameter &quot;trees&quot; is empty; expected SPECs, such as bvh-binned | kd-sah.</source>
        <translation>参数“trees”为空；应为 SPEC，例如 bvh-binned | kd-sah。</translation>
    </message>
    <message>
        <source>Results Table</source>
        <translation>结果表</translation>
    </message>
    <message>
        <source>Measures each tree on each scene, with one scene in memory at a time.</source>
        <translation>在每个场景上测量每棵树，内存中每次只保留一个场景。</translation>
    </message>
    <message>
        <source>Scenes</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>SPECs separated by |. In file:{dir}/{stem}.json, {dir} and {stem} are those of each scene&apos;s file.</source>
        <translation>以 | 分隔的 SPEC。在 file:{dir}/{stem}.json 中，{dir} 和 {stem} 取自各场景的文件。</translation>
    </message>
    <message>
        <source>Tree names</source>
        <translation>树的名称</translation>
    </message>
    <message>
        <source>The trees&apos; names in the table, in order and separated by |.</source>
        <translation>各树在表格中的名称，按顺序以 | 分隔。</translation>
    </message>
    <message>
        <source>Ray file</source>
        <translation>光线文件</translation>
    </message>
    <message>
        <source>The path of each scene&apos;s rays, which may have {dir} and {stem}.</source>
        <translation>各场景光线文件的路径，可包含 {dir} 和 {stem}。</translation>
    </message>
    <message>
        <source>Ends each ray of the ray file at its first hit, as for a shadow ray.</source>
        <translation>光线文件中的每条光线在首次命中时终止，与阴影光线相同。</translation>
    </message>
    <message>
        <source>Builds</source>
        <translation>构建次数</translation>
    </message>
    <message>
        <source>The build time is the median of this many builds.</source>
        <translation>构建时间取这么多次构建的中位数。</translation>
    </message>
    <message>
        <source>Workload: the rays of %1, to any hit.</source>
        <translation>工作负载：%1 中的光线，任意命中查询。</translation>
    </message>
    <message>
        <source>Workload: the rays of %1.</source>
        <translation>工作负载：%1 中的光线。</translation>
    </message>
    <message>
        <source>Scene Entry</source>
        <translation>场景条目</translation>
    </message>
    <message>
        <source>A scene for a Results Table: a mesh file, which is loaded only while it is measured, or a linked mesh.</source>
        <translation>结果表的一个场景：仅在测量时加载的网格文件，或连接的网格。</translation>
    </message>
    <message>
        <source>The scene&apos;s name in the table. The default is that of its file.</source>
        <translation>场景在表格中的名称。默认为其文件名。</translation>
    </message>
    <message>
        <source>Workload</source>
        <translation>工作负载</translation>
    </message>
    <message>
        <source>The rays of the per-ray values and the throughput.</source>
        <translation>用于每条光线指标和吞吐量的光线。</translation>
    </message>
    <message>
        <source>The size in pixels of the workload&apos;s image.</source>
        <translation>工作负载图像的像素尺寸。</translation>
    </message>
    <message>
        <source>A constant of the reported SAH cost and EPO. It does not affect any build.</source>
        <translation>所报告的 SAH 代价和 EPO 的常数。它不影响任何构建。</translation>
    </message>
    <message>
        <source>The workload is empty, because the camera shows no surface from which such rays start.</source>
        <translation>工作负载为空，因为相机看不到能发出此类光线的表面。</translation>
    </message>
    <message>
        <source>Workload: the primary rays of a %1 × %2 image.</source>
        <translation>工作负载：%1 × %2 图像的主光线。</translation>
    </message>
    <message>
        <source>Workload: the shadow rays of a %1 × %2 image.</source>
        <translation>工作负载：%1 × %2 图像的阴影光线。</translation>
    </message>
    <message>
        <source>Workload: the secondary rays of a %1 × %2 image.</source>
        <translation>工作负载：%1 × %2 图像的次级光线。</translation>
    </message>
    <message>
        <source>Workload: %1 random rays.</source>
        <translation>工作负载：%1 条随机光线。</translation>
    </message>
    <message>
        <source>Reported Ct</source>
        <translation>报告用 Ct</translation>
    </message>
    <message>
        <source>Reported Ci</source>
        <translation>报告用 Ci</translation>
    </message>
    <message>
        <source>Timings are of one build and the median of %1 traversals on %2.</source>
        <translation>计时为一次构建和 %1 次遍历的中位数，测于 %2。</translation>
    </message>
    <message>
        <source>Timings are medians of %1 builds and %2 traversals on %3.</source>
        <translation>计时为 %1 次构建和 %2 次遍历的中位数，测于 %3。</translation>
    </message>
    <message>
        <source>Costs use Ct = %1 and Ci = %2.</source>
        <translation>代价使用 Ct = %1 和 Ci = %2。</translation>
    </message>
    <message>
        <source>Save Boxes</source>
        <translation>保存包围盒</translation>
    </message>
    <message>
        <source>Writes the AABBs of a range of levels as OBJ or glTF lines, on request.</source>
        <translation>按需将一定层级范围的 AABB 写为 OBJ 或 glTF 线段。</translation>
    </message>
    <message>
        <source>To level</source>
        <translation>结束层级</translation>
    </message>
    <message>
        <source>The last level of the range.</source>
        <translation>范围的最后一层。</translation>
    </message>
    <message>
        <source>Convert from Z up</source>
        <translation>从 Z 轴向上转换</translation>
    </message>
    <message>
        <source>Turns the Z axis into Y, so that Blender shows the boxes on a PLY or STL mesh.</source>
        <translation>将 Z 轴转为 Y 轴，使 Blender 中的包围盒与 PLY 或 STL 网格对齐。</translation>
    </message>
    <message>
        <source>(%1, %2, %3)</source>
        <translation>(%1, %2, %3)</translation>
    </message>
    <message>
        <source>%1 has %2 triangles, between %3 and %4.</source>
        <translation>%1 有 %2 个三角形，位于 %3 与 %4 之间。</translation>
    </message>
    <message>
        <source>Valid.</source>
        <translation>有效。</translation>
    </message>
    <message>
        <source>Invalid; validation errors: %1.</source>
        <translation>无效；验证错误：%1。</translation>
    </message>
    <message>
        <source>%1 %2 Diagnostics: %3.</source>
        <translation>%1%2诊断：%3 条。</translation>
    </message>
    <message>
        <source>Remedy: %1</source>
        <translation>修复建议：%1</translation>
    </message>
    <message>
        <source>Measured gain: %1%, from an SAH cost of %2 to %3.</source>
        <translation>实测收益：%1%，SAH 代价从 %2 降至 %3。</translation>
    </message>
    <message>
        <source>Node: %1</source>
        <translation>节点：%1</translation>
    </message>
    <message>
        <source>The first %1 of %2 rows.</source>
        <translation>共 %2 行中的前 %1 行。</translation>
    </message>
    <message>
        <source>The AABBs of levels 0 to %1.</source>
        <translation>第 0 至 %1 层的 AABB。</translation>
    </message>
    <message>
        <source>The traversal cost of each pixel&apos;s primary ray, on one scale.</source>
        <translation>每个像素主光线的遍历代价，使用同一色标。</translation>
    </message>
    <message>
        <source>Tree report: %1</source>
        <translation>树报告：%1</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>Written by Raygrove %1.</source>
        <translation>由 Raygrove %1 生成。</translation>
    </message>
    <message>
        <source>Tree Report</source>
        <translation>树报告</translation>
    </message>
    <message>
        <source>Writes a self-contained HTML page with the images, statistics, diagnostics and costliest objects of trees, on request.</source>
        <translation>按需写出独立的 HTML 页面，包含各树的图像、统计、诊断和代价最高的对象。</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>The page&apos;s title. The default names the scene.</source>
        <translation>页面的标题。默认包含场景名称。</translation>
    </message>
    <message>
        <source>The samples per pixel of the renders.</source>
        <translation>渲染的每像素采样数。</translation>
    </message>
    <message>
        <source>Mean node visits of a ray of the workload; a BVH traversal step tests two AABBs, a KD-tree step one plane.</source>
        <translation>工作负载中每条光线平均访问的节点数；BVH 每步测试两个 AABB，KD 树每步测试一个平面。</translation>
    </message>
    <message>
        <source>Mean triangle intersection tests of a ray of the workload.</source>
        <translation>工作负载中每条光线的平均三角形求交次数。</translation>
    </message>
    <message>
        <source>Millions of rays per second through the uncollapsed tree, single-threaded, with no concurrent jobs.</source>
        <translation>未折叠的树每秒处理的百万光线数，单线程且无并发任务。</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%2 上的 %1</translation>
    </message>
    <message>
        <source>%1: the build time is the one that its file states.</source>
        <translation>%1：构建时间取自其文件。</translation>
    </message>
    <message>
        <source>The scene&apos;s triangle count.</source>
        <translation>场景的三角形数量。</translation>
    </message>
    <message>
        <source>Mean bytes of nodes, references and triangles that a ray reads.</source>
        <translation>每条光线平均读取的节点、引用和三角形字节数。</translation>
    </message>
    <message>
        <source>The rays share one cache, which has 32 KiB and 64-byte lines unless the table says otherwise.</source>
        <translation>各光线共用一个缓存；除非表格另有说明，其容量为 32 KiB，缓存行为 64 字节。</translation>
    </message>
    <message>
        <source>%1, at %2</source>
        <translation>%1，%2 时</translation>
    </message>
    <message>
        <source>%1 is imported, so it was measured once and does not vary.</source>
        <translation>%1 是导入的，因此只测量一次，且不随参数变化。</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>&quot;%1&quot; has {dir}, but the scene &quot;%2&quot; is not a file.</source>
        <translation>“%1”含有 {dir}，但场景“%2”不是文件。</translation>
    </message>
    <message>
        <source>A baseline, geometric means and a pivot require the columns &quot;mesh&quot; and &quot;label&quot;, which the table &quot;%1&quot; does not have.</source>
        <translation>基线、几何平均和透视需要“mesh”和“label”列，而表格“%1”没有这些列。</translation>
    </message>
    <message>
        <source>A baseline, geometric means and a pivot require one row for each scene and tree; &quot;%1&quot; has several for &quot;%2&quot;.</source>
        <translation>基线、几何平均和透视要求每个场景和每棵树只有一行；“%1”中“%2”有多行。</translation>
    </message>
    <message>
        <source>The baseline &quot;%1&quot; is not the name, SPEC or number of a tree. The trees are: %2.</source>
        <translation>基线“%1”不是任何树的名称、SPEC 或序号。现有的树：%2。</translation>
    </message>
    <message>
        <source>Ratios are to %1 on the same scene.</source>
        <translation>比值相对于同一场景上的 %1。</translation>
    </message>
    <message>
        <source>%1 ratio</source>
        <translation>%1比值</translation>
    </message>
    <message>
        <source>Geometric mean</source>
        <translation>几何平均值</translation>
    </message>
    <message>
        <source>Parameter &quot;%1&quot;: the table has no column &quot;%2&quot;. Its columns are: %3.</source>
        <translation>参数“%1”：表格没有“%2”列。现有的列：%3。</translation>
    </message>
    <message>
        <source>Parameter &quot;column_names&quot;: got &quot;%1&quot;, expected KEY=NAME.</source>
        <translation>参数“column_names”：得到“%1”，应为 KEY=NAME。</translation>
    </message>
    <message>
        <source>Parameter &quot;decimals&quot;: got &quot;%1&quot;, expected N or KEY=N with N from 0 to %2.</source>
        <translation>参数“decimals”：得到“%1”，应为 N 或 KEY=N，其中 N 为 0 到 %2。</translation>
    </message>
    <message>
        <source>Export Table</source>
        <translation>导出表格</translation>
    </message>
    <message>
        <source>Copied the table to the clipboard.</source>
        <translation>已将表格复制到剪贴板。</translation>
    </message>
    <message>
        <source>Export Table…</source>
        <translation>导出表格…</translation>
    </message>
    <message>
        <source>Copy as Markdown</source>
        <translation>复制为 Markdown</translation>
    </message>
    <message>
        <source>Copy as LaTeX</source>
        <translation>复制为 LaTeX</translation>
    </message>
    <message>
        <source>%1…</source>
        <translation>%1…</translation>
    </message>
    <message>
        <source>Writes this table as CSV, JSON, Markdown or LaTeX.</source>
        <translation>将此表格写为 CSV、JSON、Markdown 或 LaTeX。</translation>
    </message>
    <message>
        <source>Visible</source>
        <translation>可见</translation>
    </message>
    <message>
        <source>%1 was not written: %2</source>
        <translation>未写入 %1：%2</translation>
    </message>
    <message>
        <source>Export Boxes</source>
        <translation>导出包围盒</translation>
    </message>
    <message>
        <source>%1, Levels %2–%3…</source>
        <translation>%1，第 %2–%3 层…</translation>
    </message>
    <message>
        <source>Writes the AABBs of the levels that are drawn as OBJ or glTF lines.</source>
        <translation>将所绘制层级的 AABB 写为 OBJ 或 glTF 线段。</translation>
    </message>
    <message>
        <source>Export Tree Report…</source>
        <translation>导出树报告…</translation>
    </message>
    <message>
        <source>Writes one HTML page on the scene and its trees, to attach to a bug or a pull request.</source>
        <translation>写出一个关于场景及其树的 HTML 页面，可附在缺陷报告或拉取请求中。</translation>
    </message>
    <message>
        <source>The graph has no Mesh File or Sample Scene node.</source>
        <translation>节点图中没有网格文件或示例场景节点。</translation>
    </message>
    <message>
        <source>The results table has no scene file to which the tree file could belong.</source>
        <translation>结果表中没有可与该树文件对应的场景文件。</translation>
    </message>
    <message>
        <source>The tree file of any one scene</source>
        <translation>任一场景的树文件</translation>
    </message>
    <message>
        <source>Add Scenes…</source>
        <translation>添加场景…</translation>
    </message>
    <message>
        <source>Measures the table&apos;s trees on more mesh files. A new table has the open trees.</source>
        <translation>在更多网格文件上测量表格中的树。新表格使用当前打开的树。</translation>
    </message>
    <message>
        <source>Add the Open Scene</source>
        <translation>添加当前场景</translation>
    </message>
    <message>
        <source>Add Tree Files…</source>
        <translation>添加树文件…</translation>
    </message>
    <message>
        <source>Choose one scene&apos;s tree file. Those of the other scenes must be named in the same way.</source>
        <translation>选择一个场景的树文件。其他场景的树文件必须以相同方式命名。</translation>
    </message>
    <message>
        <source>Use the Open Trees</source>
        <translation>使用当前的树</translation>
    </message>
    <message>
        <source>Replaces the table&apos;s trees with those of Statistics, with their current settings.</source>
        <translation>用统计节点的树及其当前设置替换表格中的树。</translation>
    </message>
    <message>
        <source>Show the Table and Its Settings</source>
        <translation>显示表格及其设置</translation>
    </message>
    <message>
        <source>--handout: %1 has no lesson.</source>
        <translation>--handout：%1 中没有课程。</translation>
    </message>
    <message>
        <source>--ray-file requires --hits or --submissions.</source>
        <translation>--ray-file 需要与 --hits 或 --submissions 一起使用。</translation>
    </message>
    <message>
        <source>--submissions: %1 has no tree file, and no hit table for a --ray-file.</source>
        <translation>--submissions：%1 中没有树文件，也没有与 --ray-file 对应的命中表。</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Step %1: question</source>
        <translation>第 %1 步：问题</translation>
    </message>
    <message>
        <source>Step %1</source>
        <comment>of a lesson</comment>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>答案</translation>
    </message>
    <message>
        <source>Objective</source>
        <comment>of a lesson</comment>
        <translation>学习目标</translation>
    </message>
    <message>
        <source>not a lesson pack of version 1, or truncated</source>
        <translation>不是版本 1 的课程包，或文件已被截断</translation>
    </message>
    <message>
        <source>the packed file name &quot;%1&quot; is not a path inside the pack</source>
        <translation>打包的文件名“%1”不是包内的路径</translation>
    </message>
    <message>
        <source>Lesson progress</source>
        <translation>学习进度</translation>
    </message>
    <message>
        <source>Attempts</source>
        <translation>尝试次数</translation>
    </message>
    <message>
        <source>Time (UTC)</source>
        <translation>时间（UTC）</translation>
    </message>
    <message>
        <source>Export Handout…</source>
        <translation>导出讲义…</translation>
    </message>
    <message>
        <source>Export Handout with Answers…</source>
        <translation>导出含答案的讲义…</translation>
    </message>
    <message>
        <source>Pack Lesson with Its Meshes…</source>
        <translation>将课程与网格一起打包…</translation>
    </message>
    <message>
        <source>Export Progress…</source>
        <translation>导出学习进度…</translation>
    </message>
    <message>
        <source>Edit Lesson</source>
        <translation>编辑课程</translation>
    </message>
    <message>
        <source>Add Step from View</source>
        <translation>从视图添加步骤</translation>
    </message>
    <message>
        <source>Adds a step that shows the current view and parameters.</source>
        <translation>添加一个显示当前视图和参数的步骤。</translation>
    </message>
    <message>
        <source>Capture View</source>
        <translation>捕获视图</translation>
    </message>
    <message>
        <source>Makes the selected step show the current view and parameters.</source>
        <translation>让所选步骤显示当前视图和参数。</translation>
    </message>
    <message>
        <source>Capture View for Answer</source>
        <translation>捕获答案视图</translation>
    </message>
    <message>
        <source>The current view appears once the answer is shown.</source>
        <translation>显示答案后才呈现当前视图。</translation>
    </message>
    <message>
        <source>Move Up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Move Down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>Remove Step</source>
        <translation>删除步骤</translation>
    </message>
    <message>
        <source>A lesson needs at least one step.</source>
        <translation>课程至少需要一个步骤。</translation>
    </message>
    <message>
        <source>Steps: %1 / %2. Correct answers: %3.</source>
        <translation>步骤：%1 / %2。答对：%3 题。</translation>
    </message>
    <message>
        <source>Edit Lesson…</source>
        <translation>编辑课程…</translation>
    </message>
    <message>
        <source>Write a Lesson on This Graph…</source>
        <translation>基于此节点图编写课程…</translation>
    </message>
    <message>
        <source>Formulas</source>
        <translation>公式</translation>
    </message>
    <message>
        <source>Pseudocode</source>
        <translation>伪代码</translation>
    </message>
    <message>
        <source>Controls</source>
        <translation>控件</translation>
    </message>
    <message>
        <source>Stepper</source>
        <translation>步进参数</translation>
    </message>
    <message>
        <source>Explanation</source>
        <translation>解析</translation>
    </message>
    <message>
        <source>Insert Live Value</source>
        <translation>插入实时数值</translation>
    </message>
    <message>
        <source>Correct</source>
        <translation>正确</translation>
    </message>
    <message>
        <source>Choice %1</source>
        <translation>选项 %1</translation>
    </message>
    <message>
        <source>None</source>
        <comment>no parameter</comment>
        <translation>无</translation>
    </message>
    <message>
        <source>Mark at least one choice as correct.</source>
        <translation>请至少将一个选项标记为正确。</translation>
    </message>
    <message>
        <source>The stack is empty.</source>
        <translation>栈为空。</translation>
    </message>
    <message>
        <source>Stack, top first:</source>
        <translation>栈（自栈顶起）：</translation>
    </message>
    <message>
        <source>Morton code</source>
        <translation>Morton 码</translation>
    </message>
    <message>
        <source>Array index</source>
        <translation>数组下标</translation>
    </message>
    <message>
        <source>Escape link</source>
        <translation>跳转指针</translation>
    </message>
    <message>
        <source>Second child</source>
        <translation>第二个子节点</translation>
    </message>
    <message>
        <source>Visited</source>
        <translation>已访问</translation>
    </message>
    <message>
        <source>Not entered</source>
        <translation>未进入</translation>
    </message>
    <message>
        <source>The ray is parallel to the plane of the triangle.</source>
        <translation>光线与三角形所在的平面平行。</translation>
    </message>
    <message>
        <source>Hit: u + v = %1</source>
        <translation>相交：u + v = %1</translation>
    </message>
    <message>
        <source>Miss: u + v = %1</source>
        <translation>不相交：u + v = %1</translation>
    </message>
    <message>
        <source>Primary ray</source>
        <translation>主光线</translation>
    </message>
    <message>
        <source>Shadow ray</source>
        <translation>阴影光线</translation>
    </message>
    <message>
        <source>Reflected ray</source>
        <translation>反射光线</translation>
    </message>
    <message>
        <source>Refracted ray</source>
        <translation>折射光线</translation>
    </message>
    <message>
        <source>Transmitted ray</source>
        <translation>透射光线</translation>
    </message>
    <message>
        <source>Light source</source>
        <translation>光源</translation>
    </message>
    <message>
        <source>Nodes visited: %1</source>
        <translation>访问节点数：%1</translation>
    </message>
    <message>
        <source>World space</source>
        <translation>世界空间</translation>
    </message>
    <message>
        <source>Object space</source>
        <translation>物体空间</translation>
    </message>
    <message>
        <source>Cost as a leaf</source>
        <translation>作为叶节点的代价</translation>
    </message>
    <message>
        <source>On the stack</source>
        <translation>在栈中</translation>
    </message>
    <message>
        <source>✕ Missed</source>
        <translation>✕ 未命中</translation>
    </message>
    <message>
        <source>Minimum cost</source>
        <translation>最小代价</translation>
    </message>
    <message>
        <source>SAH Terms</source>
        <translation>SAH 各项</translation>
    </message>
    <message>
        <source>Shows the SAH cost of the selected candidate plane in a 2D mesh, term by term.</source>
        <translation>逐项显示二维网格中所选候选平面的 SAH 代价。</translation>
    </message>
    <message>
        <source>Centroid Bins</source>
        <translation>质心分桶</translation>
    </message>
    <message>
        <source>Bins a 2D mesh along x, with each bin&apos;s count and AABB and each boundary&apos;s SAH cost.</source>
        <translation>沿 x 轴对二维网格分桶，显示各桶的个数和 AABB，以及各边界的 SAH 代价。</translation>
    </message>
    <message>
        <source>The number of triangles binned so far.</source>
        <translation>已放入桶中的三角形个数。</translation>
    </message>
    <message>
        <source>Morton Codes</source>
        <translation>Morton 码</translation>
    </message>
    <message>
        <source>Shows the leading bits of each centroid&apos;s Morton code in a 2D mesh, and the Z-order curve.</source>
        <translation>显示二维网格中各质心 Morton 码的高位，以及 Z 形曲线。</translation>
    </message>
    <message>
        <source>Bits</source>
        <translation>位数</translation>
    </message>
    <message>
        <source>The number of bits per axis.</source>
        <translation>每个轴的二进制位数。</translation>
    </message>
    <message>
        <source>Node Array</source>
        <translation>节点数组</translation>
    </message>
    <message>
        <source>Lays out a small tree as a flat array in depth-first order.</source>
        <translation>把一棵小树按深度优先顺序排成线性数组。</translation>
    </message>
    <message>
        <source>Shows the index that follows each subtree, instead of the second child&apos;s.</source>
        <translation>显示各子树之后的下标，而不是第二个子节点的下标。</translation>
    </message>
    <message>
        <source>Strict slab test</source>
        <translation>Slab 法用严格小于</translation>
    </message>
    <message>
        <source>The ray-box test uses &lt; instead of ≤, so it misses every AABB without thickness.</source>
        <translation>包围盒求交用 &lt; 而非 ≤，因而漏掉所有厚度为零的 AABB。</translation>
    </message>
    <message>
        <source>Zero-initialized bounds (BVH)</source>
        <translation>包围盒初始化为零（BVH）</translation>
    </message>
    <message>
        <source>Every AABB starts at zero instead of empty, so it contains the origin. Hits remain correct.</source>
        <translation>AABB 初始化为零而非空，因而都包含原点。交点仍然正确。</translation>
    </message>
    <message>
        <source>Absolute epsilon</source>
        <translation>绝对阈值</translation>
    </message>
    <message>
        <source>Rejects a triangle if |det| &lt; 1e-6, which depends on the scale of the scene.</source>
        <translation>|det| &lt; 1e-6 时即判为不相交，结果随场景尺度而变。</translation>
    </message>
    <message>
        <source>Show result</source>
        <translation>显示结果</translation>
    </message>
    <message>
        <source>Otherwise only the inputs are drawn, for use in a question.</source>
        <translation>关闭时只绘制已知条件，便于出题。</translation>
    </message>
    <message>
        <source>Input &quot;selection&quot; has no ray; enable its parameter &quot;has_ray&quot;.</source>
        <translation>输入“selection”中没有光线；请启用其参数“has_ray”。</translation>
    </message>
    <message>
        <source>Algorithm View</source>
        <translation>算法视图</translation>
    </message>
    <message>
        <source>Draws a 2D mesh above its tree, with the pseudocode and the stack of the selected ray&apos;s traversal.</source>
        <translation>在树的上方绘制二维网格，并显示所选光线遍历时的伪代码和栈。</translation>
    </message>
    <message>
        <source>Shows the pseudocode and the stack of a traversal with a full stack.</source>
        <translation>显示使用完整栈遍历时的伪代码和栈。</translation>
    </message>
    <message>
        <source>Triangle Test</source>
        <translation>三角形求交</translation>
    </message>
    <message>
        <source>Shows t and the barycentric coordinates of the selected ray, in 3D, on the first triangle of a 2D mesh.</source>
        <translation>在三维中显示所选光线与二维网格第一个三角形求交所得的 t 和重心坐标。</translation>
    </message>
    <message>
        <source>Secondary Rays</source>
        <translation>次级光线</translation>
    </message>
    <message>
        <source>Traces the shadow, reflected and refracted rays of the selected ray in a 2D mesh of glass.</source>
        <translation>把二维网格视为玻璃，追踪所选光线产生的阴影、反射和折射光线。</translation>
    </message>
    <message>
        <source>The number of rays that are drawn.</source>
        <translation>绘制的光线条数。</translation>
    </message>
    <message>
        <source>Object Space</source>
        <translation>物体空间</translation>
    </message>
    <message>
        <source>Draws an instance of a 2D mesh with the selected ray, and that ray in the instance&apos;s object space.</source>
        <translation>绘制二维网格的一个实例和所选光线，以及该光线在物体空间中的位置。</translation>
    </message>
    <message>
        <source>In degrees, about the origin.</source>
        <translation>绕原点旋转，单位为度。</translation>
    </message>
    <message>
        <source>The uniform scale factor of the instance.</source>
        <translation>实例的均匀缩放系数。</translation>
    </message>
    <message>
        <source>Expected a 2D mesh (a Drawing or the 2D sample scene) of at most %1 triangles.</source>
        <translation>需要不超过 %1 个三角形的二维网格（绘图或二维示例场景）。</translation>
    </message>
    <message>
        <source>The node count of %1 is %2; expected 1 to %3.</source>
        <translation>%1 的节点数为 %2；应为 1 到 %3。</translation>
    </message>
    <message>
        <source>A uniform grid has no splits to evaluate.</source>
        <translation>均匀网格没有可供评估的划分。</translation>
    </message>
    <message>
        <source>push root if its AABB is hit</source>
        <translation>若与根节点 AABB 相交，则入栈</translation>
    </message>
    <message>
        <source>while stack is not empty:</source>
        <translation>while 栈非空:</translation>
    </message>
    <message>
        <source>if %1 &gt; t_hit: cull</source>
        <translation>if %1 &gt; t_hit: 剔除</translation>
    </message>
    <message>
        <source>else if node is a leaf:</source>
        <translation>else if node 是叶节点:</translation>
    </message>
    <message>
        <source>test its triangles</source>
        <translation>与其中的三角形求交</translation>
    </message>
    <message>
        <source>compute t_split</source>
        <translation>计算 t_split</translation>
    </message>
    <message>
        <source>test both child AABBs</source>
        <translation>与两个子节点的 AABB 求交</translation>
    </message>
    <message>
        <source>push 1 or 2, far first</source>
        <translation>一侧或两侧入栈，先远后近</translation>
    </message>
    <message>
        <source>push hit ones, far first</source>
        <translation>相交者入栈，先远后近</translation>
    </message>
    <message>
        <source>Rope</source>
        <translation>Rope</translation>
    </message>
    <message>
        <source>field &quot;table&quot; must be a list of at most %1 rows with the same number of cells, from 1 to %2</source>
        <translation>字段“table”必须是至多 %1 行的列表，且各行的单元格数相同，为 1 到 %2 个</translation>
    </message>
    <message>
        <source>Cull by distance (BVH)</source>
        <translation>按距离剔除（BVH）</translation>
    </message>
    <message>
        <source>%1: group &quot;%2&quot; exposes no parameter &quot;%3&quot;; expected one of: %4.</source>
        <translation>%1：节点组“%2”没有公开参数“%3”；应为以下之一：%4。</translation>
    </message>
    <message>
        <source>link %1</source>
        <translation>连线 %1</translation>
    </message>
    <message>
        <source>field &quot;%1&quot; has the missing, reserved or duplicate key &quot;%2&quot;</source>
        <translation>字段“%1”中的键“%2”缺失、为保留键或重复</translation>
    </message>
    <message>
        <source>the link from %1.%2 to %3.%4 uses a socket that its group does not declare</source>
        <translation>从 %1.%2 到 %3.%4 的连线使用了其节点组未声明的接口</translation>
    </message>
    <message>
        <source>parameter &quot;%1&quot; references unknown node id &quot;%2&quot;</source>
        <translation>参数“%1”引用了未知的节点 id“%2”</translation>
    </message>
    <message>
        <source>One of %1 linked copies. An edit inside it changes all of them.</source>
        <translation>共 %1 个关联副本之一。在其中所做的编辑会改变所有副本。</translation>
    </message>
    <message>
        <source>Group &quot;%1&quot; would expose more than %2 parameters.</source>
        <translation>节点组“%1”公开的参数将超过 %2 个。</translation>
    </message>
    <message>
        <source>node &quot;%1&quot;: field &quot;members&quot; names &quot;%2&quot;, which group &quot;%3&quot; does not contain</source>
        <translation>节点“%1”：字段“members”引用了“%2”，但节点组“%3”中没有该成员</translation>
    </message>
    <message>
        <source>To show a setting here, select its node in the group and choose Node ▸ Expose Parameter.</source>
        <translation>要在此显示某项设置，请在节点组内选中其节点，然后选择“节点 ▸ 公开参数”。</translation>
    </message>
    <message>
        <source>Most are misses, so the traversal skips a box, a child or a triangle.</source>
        <translation>多数是漏掉的交点，说明遍历跳过了某个包围盒、子节点或三角形。</translation>
    </message>
    <message>
        <source>Most lie beyond the closest hit. Keep a hit only if it is closer than the previous one.</source>
        <translation>多数比最近交点更远。只有比已有交点更近时才应保留。</translation>
    </message>
    <message>
        <source>Most have the right distance but another triangle. Report its index in the mesh.</source>
        <translation>多数距离正确，但三角形不对。请输出三角形在网格中的索引。</translation>
    </message>
    <message>
        <source>Most have the right triangle but another distance. Report t in units of the direction.</source>
        <translation>多数三角形正确，但距离不对。请以方向向量的长度为单位输出 t。</translation>
    </message>
    <message>
        <source>Most are hits where there is none, so the triangle test accepts too much.</source>
        <translation>多数是并不存在的交点，说明三角形求交的判定过于宽松。</translation>
    </message>
    <message>
        <source>Try it in Raygrove</source>
        <translation>在 Raygrove 中试一试</translation>
    </message>
    <message>
        <source>Type the text of the step.</source>
        <translation>请输入此步骤的正文。</translation>
    </message>
    <message>
        <source>Give at least one choice the claim that makes it correct.</source>
        <translation>请至少为一个选项填写使其正确的断言。</translation>
    </message>
    <message>
        <source>Lesson ID</source>
        <translation>课程 ID</translation>
    </message>
    <message>
        <source>The lesson sets &quot;%1&quot; to &quot;%2&quot;; expected a node type in the same category as &quot;%3&quot;.</source>
        <translation>课程将“%1”设为“%2”；应为与“%3”同一类别的节点类型。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not closed.</source>
        <translation>“%1”没有闭合。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; must compare two expressions with one of &lt;, &gt;, = and ~.</source>
        <translation>“%1”必须用 &lt;、&gt;、= 或 ~ 之一比较两个表达式。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is false: its sides are %2 and %3.</source>
        <translation>“%1”不成立：两边分别为 %2 和 %3。</translation>
    </message>
    <message>
        <source>Claims</source>
        <translation>断言</translation>
    </message>
    <message>
        <source>No choice is correct in this view.</source>
        <translation>在此视图下没有正确的选项。</translation>
    </message>
    <message>
        <source>Type a title on the Lesson tab.</source>
        <translation>请在“课程”选项卡中输入标题。</translation>
    </message>
    <message>
        <source>No parameter changes in this step.</source>
        <translation>此步骤不改变任何参数。</translation>
    </message>
    <message>
        <source>Insert Term…</source>
        <translation>插入术语…</translation>
    </message>
    <message>
        <source>Describe what this step shows. Inline math goes between \( and \).</source>
        <translation>说明此步骤展示的内容。行内公式写在 \( 与 \) 之间。</translation>
    </message>
    <message>
        <source>One TeX formula per line.</source>
        <translation>每行一个 TeX 公式。</translation>
    </message>
    <message>
        <source>A task for the reader.</source>
        <translation>留给读者的任务。</translation>
    </message>
    <message>
        <source>One comparison per line that the text relies on. The reader is warned when an edit makes one false.</source>
        <translation>正文所依据的比较，每行一条。读者的修改使其不成立时，会收到提醒。</translation>
    </message>
    <message>
        <source>Captured</source>
        <translation>已捕获</translation>
    </message>
    <message>
        <source>Shown after the first wrong attempt.</source>
        <translation>第一次答错后显示。</translation>
    </message>
    <message>
        <source>Shown with the answer.</source>
        <translation>与答案一同显示。</translation>
    </message>
    <message>
        <source>Shown in the list of lessons.</source>
        <translation>显示在课程列表中。</translation>
    </message>
    <message>
        <source>Shown above the first step.</source>
        <translation>显示在第一步上方。</translation>
    </message>
    <message>
        <source>Shown after the last step.</source>
        <translation>在最后一步之后显示。</translation>
    </message>
    <message>
        <source>With the answer: %1</source>
        <translation>显示答案时：%1</translation>
    </message>
    <message>
        <source>A number</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Choices that I mark</source>
        <translation>选择题：手动标记答案</translation>
    </message>
    <message>
        <source>Choices that the scene decides</source>
        <translation>选择题：由场景计算答案</translation>
    </message>
    <message>
        <source>Answer type</source>
        <translation>题型</translation>
    </message>
    <message>
        <source>Correct if: bvh.leaf &lt; 4</source>
        <translation>正确的条件：bvh.leaf &lt; 4</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>SAH cost = Ct + Ci × (S_A/S × N_A + S_B/S × N_B);  S: area, N: triangles</source>
        <translation>SAH 代价 = Ct + Ci × (S_A/S × N_A + S_B/S × N_B)；S：表面积，N：三角形数</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Opening %1…</source>
        <translation>正在打开 %1…</translation>
    </message>
    <message>
        <source>The number of --tree options is %1; expected 2: the baseline, then the changed tree.</source>
        <translation>选项 --tree 给出了 %1 次；应为 2 次：先是基准，然后是更改后的树。</translation>
    </message>
    <message>
        <source>--mesh-names: the name count is %1, but the mesh count is %2.</source>
        <translation>--mesh-names：给出了 %1 个名称，但只有 %2 个网格。</translation>
    </message>
    <message>
        <source>--tree-names: the name count is %1, but the tree count is %2.</source>
        <translation>--tree-names：给出了 %1 个名称，但只有 %2 棵树。</translation>
    </message>
    <message>
        <source>Parameter &quot;tree_names&quot;: the name count is %1, but the tree count is %2.</source>
        <translation>参数“tree_names”有 %1 个名称，但只有 %2 棵树。</translation>
    </message>
    <message>
        <source>Wrong hits: %1 of %2. %3</source>
        <translation>%2 个交点中有 %1 个错误。%3</translation>
    </message>
    <message>
        <source>The triangle counts of the trees are %1 and %2; expected two trees over the same mesh.</source>
        <translation>两棵树分别有 %1 和 %2 个三角形；应为同一网格上的两棵树。</translation>
    </message>
    <message>
        <source>Instances whose meshes have distant parts, so that their AABBs enclose other instances: %1. The costliest is %2.</source>
        <translation>%1 个实例的网格由相距很远的部分组成，其 AABB 因而包住了其他实例。代价最高的是 %2。</translation>
    </message>
    <message>
        <source>Instances rotated so that most rays through the world-space AABB miss the oriented box: %1. The costliest is %2.</source>
        <translation>%1 个实例经过旋转后，穿过世界空间 AABB 的光线大多不与有向包围盒相交。代价最高的是 %2。</translation>
    </message>
    <message>
        <source>Instances that overlap others by more than half of their AABB&apos;s area, so that a ray enters several for one region: %1. The costliest is %2.</source>
        <translation>%1 个实例与其他实例的重叠超过其 AABB 面积的一半，光线因而要为同一区域进入多个实例。代价最高的是 %2。</translation>
    </message>
    <message>
        <source>Link index %1 is out of range; the link count of input &quot;%2&quot; is %3.</source>
        <translation>连线索引 %1 超出范围；输入“%2”有 %3 条连线。</translation>
    </message>
    <message>
        <source>the node&apos;s child count is %1, expected 2</source>
        <translation>该节点有 %1 个子节点，应为 2 个</translation>
    </message>
    <message>
        <source>the total count of the nodes&apos; children and triangles is %1, but &quot;index_count&quot; is %2</source>
        <translation>各节点共有 %1 个子节点和三角形，但“index_count”为 %2</translation>
    </message>
    <message>
        <source>the row&apos;s field count is %1, but the header&apos;s is %2</source>
        <translation>该行有 %1 个字段，但表头只有 %2 列</translation>
    </message>
    <message>
        <source>the table&apos;s row count is %1, expected %2: one row for each ray</source>
        <translation>表有 %1 行，应为 %2 条光线各一行</translation>
    </message>
    <message>
        <source>ray %1 is out of range: the ray count is %2</source>
        <translation>光线 %1 超出范围，共有 %2 条光线</translation>
    </message>
    <message>
        <source>index %1 is out of range: the item count is %2</source>
        <translation>索引 %1 超出范围：共有 %2 项</translation>
    </message>
    <message>
        <source>index %1 is out of range: the length of &quot;%2&quot; is %3</source>
        <translation>索引 %1 越界：“%2”只有 %3 项</translation>
    </message>
    <message>
        <source>&quot;type&quot; is &quot;%1&quot;, expected a type with a component count of %2</source>
        <translation>“type”为“%1”，应为含 %2 个分量的类型</translation>
    </message>
    <message>
        <source>vertex index %1 is out of range: the vertex count is %2</source>
        <translation>顶点索引 %1 越界：共有 %2 个顶点</translation>
    </message>
    <message>
        <source>the value count of %1 is %2; expected %3</source>
        <translation>%1 有 %2 个值；应为 %3 个</translation>
    </message>
    <message>
        <source>the value count of %1 is %2; expected a multiple of %3</source>
        <translation>%1 有 %2 个值；应为 %3 的倍数</translation>
    </message>
    <message>
        <source>unexpected end of data; bytes expected: %1, available: %2</source>
        <translation>数据意外结束：应有 %1 字节，仅有 %2 字节</translation>
    </message>
    <message>
        <source>not a complete tinybvh mesh: the declared triangle count of %1 requires %2 bytes, but the file has %3</source>
        <translation>不是完整的 tinybvh 网格：声明的 %1 个三角形需要 %2 字节，但文件有 %3 字节</translation>
    </message>
    <message>
        <source>the tree file&apos;s instance count is %1, but the scene&apos;s is %2</source>
        <translation>树文件有 %1 个实例，而场景有 %2 个</translation>
    </message>
    <message>
        <source>field &quot;answer&quot; must be a 1-based index into &quot;choices&quot; (length %1), or a formula string if there are no choices</source>
        <translation>字段 &quot;answer&quot; 必须是 &quot;choices&quot;（共 %1 项）中从 1 开始的索引；没有选项时则为公式字符串</translation>
    </message>
    <message>
        <source>The lesson reads %2 MiB (file count: %1); a pack holds at most %3 files and %4 MiB.</source>
        <translation>课程读取 %1 个文件，共 %2 MiB；课程包最多容纳 %3 个文件和 %4 MiB。</translation>
    </message>
    <message>
        <source>No triangle is left: the filter removed the only triangle.</source>
        <translation>网格为空：唯一的三角形被过滤掉了。</translation>
    </message>
    <message>
        <source>Needless depth: down to level %2, the split separates nothing or costs more than a leaf in 1 node. Check the termination criterion.</source>
        <translation>深度多余：1 个节点没有分开任何内容，或代价高于叶节点，最深到第 %2 层。请检查终止条件。</translation>
    </message>
    <message>
        <source>1 leaf was terminated at the max depth.</source>
        <translation>1 个叶节点因达到最大深度而终止。</translation>
    </message>
    <message>
        <source>1 leaf was terminated at the duplication limit.</source>
        <translation>1 个叶节点因达到重复引用上限而终止。</translation>
    </message>
    <message>
        <source>Rebuild every frame</source>
        <translation>每帧重建</translation>
    </message>
    <message>
        <source>1 row with a value ≤ 0 omitted</source>
        <translation>已省略 1 个值 ≤ 0 的行</translation>
    </message>
    <message>
        <source>Bin [%1, %2): 1 row</source>
        <translation>区间 [%1, %2)：1 行</translation>
    </message>
    <message>
        <source>Node %1: 1 reference
%3: %4%</source>
        <translation>节点 %1：1 个引用
%3：%4%</translation>
    </message>
    <message>
        <source>%1: 1 mismatched pixel</source>
        <translation>%1：1 个像素不一致</translation>
    </message>
    <message>
        <source>1 ray has no row, and counts as a miss.</source>
        <translation>1 条光线没有对应的行，按未命中处理。</translation>
    </message>
    <message>
        <source>the file is truncated: this line ends in 1 NUL byte</source>
        <translation>文件已被截断：此行以 1 个 NUL 字节结尾</translation>
    </message>
    <message>
        <source>1 ray</source>
        <translation>1 条光线</translation>
    </message>
    <message>
        <source>Timings are of one run on %2.</source>
        <translation>计时为一次运行的结果，测于 %2。</translation>
    </message>
    <message>
        <source>1 frame</source>
        <translation>1 帧</translation>
    </message>
    <message>
        <source>%1 has 1 triangle, between %3 and %4.</source>
        <translation>%1 有 1 个三角形，位于 %3 与 %4 之间。</translation>
    </message>
    <message>
        <source>%1, 1 level deep</source>
        <translation>%1，深 1 层</translation>
    </message>
    <message>
        <source>%1: 1 row</source>
        <translation>%1：1 行</translation>
    </message>
    <message>
        <source>Costs are for rays through the scene&apos;s bounds without its outlier.</source>
        <translation>代价针对穿过场景包围盒（不含 1 个离群三角形）的光线。</translation>
    </message>
    <message>
        <source>1 child</source>
        <translation>1 个子节点</translation>
    </message>
    <message>
        <source>The only hit matches.</source>
        <translation>唯一的交点一致。</translation>
    </message>
    <message>
        <source>Region of 1 ray: cost %2 from the image&apos;s mean.
Nodes visited: %3 (image %4)
Triangles tested: %5 (image %6)</source>
        <translation>含 1 条光线的区域：代价相对图像均值 %2。
访问的节点：%3（图像 %4）
求交的三角形：%5（图像 %6）</translation>
    </message>
    <message>
        <source>there is 1 vertex but no faces</source>
        <translation>有 1 个顶点，但没有面</translation>
    </message>
    <message>
        <source>CPU: %1, 1 thread</source>
        <translation>CPU：%1，1 个线程</translation>
    </message>
    <message>
        <source>Split the leaves of more than 1 triangle</source>
        <translation>划分超过 1 个三角形的叶节点</translation>
    </message>
    <message>
        <source>Timings are of one traversal and the median of %1 builds on %2.</source>
        <translation>计时为一次遍历和 %1 次构建的中位数，测于 %2。</translation>
    </message>
    <message>
        <source>--size does not apply to a page. Set its size with --width-mm, --height-mm and --dpi.</source>
        <translation>--size 不适用于页面。请用 --width-mm、--height-mm 和 --dpi 设置页面尺寸。</translation>
    </message>
    <message>
        <source>--device gpu and --gpu have no effect on this command. The GPU applies only to bvh-morton, trace, verify and heatmaps.</source>
        <translation>--device gpu 和 --gpu 对此命令无效。GPU 仅用于 bvh-morton、trace、verify 和热力图。</translation>
    </message>
</context>
</TS>
