<!-- Copper pipework. Each rule also holds turned and mirrored. -->
<set>
  <tiles>
    <tile name="plate" symmetry="X" weight="5"/>
    <tile name="vent" symmetry="X" weight="0.4"/>
    <tile name="pipe" symmetry="I" weight="3"/>
    <tile name="valve" symmetry="I" weight="0.3"/>
    <tile name="bridge" symmetry="I" weight="0.6"/>
    <tile name="bend" symmetry="L" weight="0.8"/>
    <tile name="tee" symmetry="T" weight="0.25"/>
    <tile name="tank" symmetry="T" weight="0.05"/>
  </tiles>
  <neighbors>
    <neighbor left="plate" right="plate"/>
    <neighbor left="plate" right="vent"/>
    <neighbor left="plate" right="pipe"/>
    <neighbor left="plate" right="valve"/>
    <neighbor left="plate" right="bend"/>
    <neighbor left="plate" right="tee 1"/>
    <neighbor left="plate" right="tank"/>
    <neighbor left="plate" right="tank 1"/>
    <neighbor left="vent" right="pipe"/>
    <neighbor left="vent" right="valve"/>
    <neighbor left="vent" right="bend"/>
    <neighbor left="vent" right="tee 1"/>
    <neighbor left="vent" right="tank"/>
    <neighbor left="vent" right="tank 1"/>
    <neighbor left="pipe" right="pipe"/>
    <neighbor left="pipe" right="valve"/>
    <neighbor left="pipe" right="bend"/>
    <neighbor left="pipe" right="tee 1"/>
    <neighbor left="pipe" right="tank"/>
    <neighbor left="pipe" right="tank 1"/>
    <neighbor left="pipe 1" right="pipe 1"/>
    <neighbor left="pipe 1" right="valve 1"/>
    <neighbor left="pipe 1" right="bridge"/>
    <neighbor left="pipe 1" right="bridge 1"/>
    <neighbor left="pipe 1" right="bend 1"/>
    <neighbor left="pipe 1" right="tee"/>
    <neighbor left="pipe 1" right="tee 3"/>
    <neighbor left="pipe 1" right="tank 3"/>
    <neighbor left="valve" right="bend"/>
    <neighbor left="valve" right="tee 1"/>
    <neighbor left="valve" right="tank"/>
    <neighbor left="valve" right="tank 1"/>
    <neighbor left="valve 1" right="bridge"/>
    <neighbor left="valve 1" right="bridge 1"/>
    <neighbor left="valve 1" right="bend 1"/>
    <neighbor left="valve 1" right="tee"/>
    <neighbor left="valve 1" right="tee 3"/>
    <neighbor left="valve 1" right="tank 3"/>
    <neighbor left="bridge" right="bridge"/>
    <neighbor left="bridge" right="bridge 1"/>
    <neighbor left="bridge" right="bend 1"/>
    <neighbor left="bridge" right="tee"/>
    <neighbor left="bridge" right="tee 3"/>
    <neighbor left="bridge" right="tank 3"/>
    <neighbor left="bridge 1" right="bridge 1"/>
    <neighbor left="bridge 1" right="bend 1"/>
    <neighbor left="bridge 1" right="tee"/>
    <neighbor left="bridge 1" right="tee 3"/>
    <neighbor left="bridge 1" right="tank 3"/>
    <neighbor left="bend 1" right="bend"/>
    <neighbor left="bend 1" right="bend 3"/>
    <neighbor left="bend 1" right="tee 1"/>
    <neighbor left="bend 1" right="tank"/>
    <neighbor left="bend 1" right="tank 1"/>
    <neighbor left="bend 1" right="tank 2"/>
    <neighbor left="tee 3" right="tee 1"/>
    <neighbor left="tee 3" right="tank"/>
    <neighbor left="tee 3" right="tank 1"/>
  </neighbors>
  <subsets>
    <subset name="Loops">
      <tile name="plate"/>
      <tile name="pipe"/>
      <tile name="bend"/>
      <tile name="bridge"/>
    </subset>
  </subsets>
</set>
