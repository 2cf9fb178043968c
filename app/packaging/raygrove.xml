<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-raygrove-graph">
    <comment>Raygrove graph</comment>
    <comment xml:lang="zh_CN">Raygrove 节点图</comment>
    <sub-class-of type="application/json"/>
    <icon name="raygrove"/>
    <glob pattern="*.grove"/>
    <glob pattern="*.grovepack"/>
  </mime-type>
</mime-info>
